package sqlite

import "database/sql"

// Row is a row of a query's result.
type Row interface{ Scan(into ...any) error }

// All runs a query, and reads each row with scan.
func All[T any](db *DB, scan func(Row) (T, error), query string, args ...any) (all []T, err error) {
	statement, err := db.prepared(query)
	if err != nil {
		return nil, db.Named(err)
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return nil, db.Named(err)
	}
	defer rows.Close()
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, db.Named(err)
		}
		all = append(all, item)
	}
	return all, db.Named(rows.Err())
}

// First runs a query, and reads its first row with scan. If there is none, the error wraps sql.ErrNoRows.
func First[T any](db *DB, scan func(Row) (T, error), query string, args ...any) (item T, err error) {
	statement, err := db.prepared(query)
	if err != nil {
		return item, db.Named(err)
	}
	item, err = scan(statement.QueryRow(args...))
	return item, db.Named(err)
}

// prepared parses a query only once, since that takes longer than to run most. Each text is kept, so values belong in
// the arguments.
func (db *DB) prepared(query string) (*sql.Stmt, error) {
	if kept, found := db.statements.Load(query); found {
		return kept.(*sql.Stmt), nil
	}
	statement, err := db.Prepare(query)
	if err != nil {
		return nil, err
	}
	kept, isSecond := db.statements.LoadOrStore(query, statement)
	if isSecond {
		err = statement.Close()
	}
	return kept.(*sql.Stmt), err
}
