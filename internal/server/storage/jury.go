package storage

const juryTables = ``
