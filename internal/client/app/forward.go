package app

// machine -> connector
type machine = connector
