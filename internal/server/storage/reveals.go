package storage

const revealTables = ``
