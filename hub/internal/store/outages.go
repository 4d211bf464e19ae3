package store

import (
	"context"
	"database/sql"
	"time"

	"siam/hub/internal/clock"
)

const (
	// SignInterval is how often a server calls SignOfLife.
	SignInterval = 3 * time.Second
	// quietSignInterval spares the disk of a server on which no deadline stands.
	quietSignInterval = time.Minute
	// lateSign is how late a sign of life may be without an outage.
	lateSign = 2 * SignInterval
	// outageLife is longer than any deadline.
	outageLife = 400 * 24 * time.Hour
)

// SignOfLife records that a server is serving at now. If the sign is overdue,
// the time since the last one is stored as an outage.
func (j *Journal) SignOfLife(ctx context.Context, now time.Time) error {
	deadlines, err := j.names(ctx, `
		SELECT '' WHERE EXISTS (SELECT 1 FROM streams WHERE awake) OR EXISTS (SELECT 1 FROM streams WHERE wake IS NOT NULL)`)
	if err != nil {
		return err
	}
	interval := quietSignInterval
	if len(deadlines) > 0 {
		interval = SignInterval
	}
	at := now.UnixMicro()
	// Each statement stands alone, so a node that freezes between them holds no
	// lock. Nodes that race store overlapping outages, which count once.
	if err := j.exec(ctx, `INSERT INTO outages (began, ended) SELECT seen, $1 FROM sign_of_life WHERE overdue < $1`, at); err != nil {
		return err
	}
	// Nothing is written while the last sign still holds for long enough.
	return j.exec(ctx, `UPDATE sign_of_life SET seen = $1, overdue = $2 WHERE overdue NOT BETWEEN $3 AND $2`,
		at, now.Add(interval+lateSign).UnixMicro(), now.Add(SignInterval/2+lateSign).UnixMicro())
}

// SignOff records that a server's service ends at now, so that the outage until
// its next start is known exactly. A node's goes with its row in nodes.
func (j *Journal) SignOff(ctx context.Context, now time.Time) error {
	return j.exec(ctx, `UPDATE sign_of_life SET seen = $1, overdue = 0`, now.UnixMicro())
}

// SignOn is the first sign of life of a single server, for which any time since
// its last one was an outage.
func (j *Journal) SignOn(ctx context.Context, now time.Time) error {
	if err := j.exec(ctx, `INSERT INTO outages (began, ended) SELECT seen, $1 FROM sign_of_life`, now.UnixMicro()); err != nil {
		return err
	}
	return j.exec(ctx, `UPDATE sign_of_life SET seen = $1, overdue = $2`, now.UnixMicro(), now.Add(lateSign).UnixMicro())
}

// RecordOutage stores an outage that a server's clock has noticed.
func (j *Journal) RecordOutage(ctx context.Context, o clock.Outage) error {
	return j.exec(ctx, `INSERT INTO outages (began, ended) VALUES ($1, $2)`, o.Began.UnixMicro(), o.Ended.UnixMicro())
}

// Outages lists the stored outages that ended after since. If the sign of life
// is overdue at now, the time from the last one is among them.
func (j *Journal) Outages(ctx context.Context, since, now time.Time) ([]clock.Outage, error) {
	return ask(ctx, j, func(rows *sql.Rows, o *clock.Outage) error {
		var began, ended int64
		err := rows.Scan(&began, &ended)
		o.Began, o.Ended = time.UnixMicro(began), time.UnixMicro(ended)
		return err
	}, `SELECT began, ended FROM outages WHERE ended > $1 UNION ALL SELECT seen, $2 FROM sign_of_life WHERE overdue < $2`,
		since.UnixMicro(), now.UnixMicro())
}

func (j *Journal) forgetOutages(ctx context.Context, now time.Time) error {
	return j.exec(ctx, `DELETE FROM outages WHERE ended < $1`, now.Add(-outageLife).UnixMicro())
}

func (j *Journal) exec(ctx context.Context, statement string, args ...any) error {
	_, err := j.change(ctx, statement, args...)
	return err
}
