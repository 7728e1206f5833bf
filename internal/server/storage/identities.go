package storage

const identityTables = ``
