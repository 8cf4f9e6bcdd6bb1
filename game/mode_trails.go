package game

// Trails is classic with snakes that never shorten, as light cycles.
var trails = modeRules{food: NoFood, pickups: []ItemKind{Ghost}, keepsTail: true, judge: judgeRound}
