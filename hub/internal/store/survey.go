package store

import "context"

// These queries are for the operator's page. They may read every row of streams.

// Latest lists the streams of a kind whose listing changed last, with or without the finished ones.
func (j *Journal) Latest(ctx context.Context, kind string, finishedToo bool, limit int) ([]Row, error) {
	return ask(ctx, j, scanRow, `
		SELECT name, summary FROM streams WHERE kind = $1 AND (finished IS NULL OR $2) ORDER BY changed DESC LIMIT $3`,
		kind, finishedToo, limit)
}

// Size returns the database's size in bytes.
func (j *Journal) Size(ctx context.Context) (size int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err = j.db.QueryRowContext(ctx, j.engine.sizeQuery()).Scan(&size)
	return size, err
}
