package storage

// migrations has the statements that lead from each schema version to the next.
// A released one is never changed. Times are Unix milliseconds.
var migrations = []string{`
CREATE TABLE users (
	id       INTEGER PRIMARY KEY,
	login    TEXT NOT NULL,
	folded   TEXT NOT NULL UNIQUE, -- the login in lower case
	name     TEXT NOT NULL,
	role     TEXT NOT NULL,
	aliases  TEXT NOT NULL, -- JSON: the other ids that a roster gave
	password TEXT NOT NULL, -- an Argon2id hash
	disabled INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE secrets (
	hash    BLOB PRIMARY KEY, -- SHA-256
	kind    TEXT NOT NULL,
	user    INTEGER NOT NULL REFERENCES users,
	expires INTEGER -- NULL for never
);
CREATE TABLE submissions (
	id       INTEGER PRIMARY KEY AUTOINCREMENT,
	user     INTEGER NOT NULL REFERENCES users,
	problem  TEXT NOT NULL,
	name     TEXT NOT NULL,
	language TEXT NOT NULL, -- as the student named it, and else empty
	time     INTEGER NOT NULL,
	status   TEXT NOT NULL,
	round    INTEGER NOT NULL DEFAULT 1, -- one more after each rejudge
	tries    INTEGER NOT NULL DEFAULT 0, -- how often this round was handed to a worker in vain
	-- The rest sums up the latest result.
	verdict        TEXT NOT NULL DEFAULT '',
	sample_verdict TEXT NOT NULL DEFAULT '',
	score          REAL,
	free           INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX submissions_by_user ON submissions (user, id);
CREATE INDEX submissions_by_problem ON submissions (problem, id);
CREATE INDEX submissions_pending ON submissions (user, id) WHERE status != 'done';
CREATE INDEX submissions_fresh ON submissions (user, id) WHERE status = 'queued' AND verdict = '';
CREATE INDEX submissions_rejudged ON submissions (user, id) WHERE status = 'queued' AND verdict != '';
CREATE TABLE files (
	submission INTEGER NOT NULL REFERENCES submissions,
	name       TEXT NOT NULL,
	data       BLOB NOT NULL,
	PRIMARY KEY (submission, name)
);
CREATE TABLE results (
	submission INTEGER NOT NULL REFERENCES submissions,
	round      INTEGER NOT NULL,
	time       INTEGER NOT NULL,
	worker     TEXT NOT NULL,
	version    TEXT NOT NULL, -- the hash of the problem's files
	result     TEXT NOT NULL, -- JSON, as judge grade stores it
	PRIMARY KEY (submission, round)
);
CREATE TABLE openings (
	problem TEXT NOT NULL,
	user    INTEGER NOT NULL REFERENCES users,
	time    INTEGER NOT NULL,
	PRIMARY KEY (problem, user, time)
);
`, `
CREATE TABLE submission_keys (
	user       INTEGER NOT NULL REFERENCES users,
	key        TEXT NOT NULL, -- stands for the request that made the submission
	submission INTEGER NOT NULL REFERENCES submissions,
	PRIMARY KEY (user, key)
);
CREATE TABLE drafts (
	user     INTEGER NOT NULL REFERENCES users,
	problem  TEXT NOT NULL,
	language TEXT NOT NULL,
	time     INTEGER NOT NULL,
	files    TEXT NOT NULL, -- JSON: a name and a text for each
	PRIMARY KEY (user, problem, language)
);
`, resultColumns + identityTables + revisionTables + manualTables + markHistoryTable + regradeTable +
	challengeTables + juryTables + revealTables}
