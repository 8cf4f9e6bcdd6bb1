package battlesnake

// Info is a bot's answer to GET /, apart from the API's version.
type Info struct {
	Author  string `json:"author,omitempty"`
	Color   string `json:"color,omitempty"`
	Head    string `json:"head,omitempty"`
	Tail    string `json:"tail,omitempty"`
	Version string `json:"version,omitempty"`
}

// The bodies of the API's requests. Bots in strict languages refuse a missing field or a
// null, so every field is sent, the deprecated ones too.

type request struct {
	Game  gameInfo `json:"game"`
	Turn  int      `json:"turn"`
	Board board    `json:"board"`
	You   snake    `json:"you"`
}

type gameInfo struct {
	ID      string  `json:"id"`
	Ruleset ruleset `json:"ruleset"`
	Map     string  `json:"map"`
	Timeout int64   `json:"timeout"`
	Source  string  `json:"source"`
}

type ruleset struct {
	Name     string   `json:"name"`
	Version  string   `json:"version"`
	Settings settings `json:"settings"`
}

type settings struct {
	FoodSpawnChance     int    `json:"foodSpawnChance"`
	MinimumFood         int    `json:"minimumFood"`
	HazardDamagePerTurn int    `json:"hazardDamagePerTurn"`
	HazardMap           string `json:"hazardMap"`
	HazardMapAuthor     string `json:"hazardMapAuthor"`
	Royale              struct {
		ShrinkEveryNTurns int `json:"shrinkEveryNTurns"`
	} `json:"royale"`
	Squad struct {
		AllowBodyCollisions bool `json:"allowBodyCollisions"`
		SharedElimination   bool `json:"sharedElimination"`
		SharedHealth        bool `json:"sharedHealth"`
		SharedLength        bool `json:"sharedLength"`
	} `json:"squad"`
}

type board struct {
	Height  int     `json:"height"`
	Width   int     `json:"width"`
	Snakes  []snake `json:"snakes"`
	Food    []coord `json:"food"`
	Hazards []coord `json:"hazards"`
}

type snake struct {
	ID             string         `json:"id"`
	Name           string         `json:"name"`
	Latency        string         `json:"latency"`
	Health         int            `json:"health"`
	Body           []coord        `json:"body"`
	Head           coord          `json:"head"`
	Length         int            `json:"length"`
	Shout          string         `json:"shout"`
	Squad          string         `json:"squad"`
	Customizations customizations `json:"customizations"`
}

type customizations struct {
	Color string `json:"color"`
	Head  string `json:"head"`
	Tail  string `json:"tail"`
}

// A coord counts from the bottom left.
type coord struct {
	X int `json:"x"`
	Y int `json:"y"`
}
