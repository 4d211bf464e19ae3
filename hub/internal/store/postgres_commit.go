package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// askAgain is the pause between attempts to learn a batch's fate.
const askAgain = 50 * time.Millisecond

// postgresEngine commits through the schema's append_batch function. The
// journal's queue owns batch.
type postgresEngine struct {
	pools             *postgresPools
	db, writer, pulse *sql.DB
	version           int // of the schema that this program knows
	// name and batch identify a commit, so that it is safe to send it again.
	name  string
	batch int64
}

// postgresWrite is a Write as append_write reads it.
type postgresWrite struct {
	Stream  string         `json:"stream"`
	Expect  int            `json:"expect"`
	Events  [][]byte       `json:"events"`
	Index   *postgresIndex `json:"index,omitempty"`
	Summary []byte         `json:"summary,omitempty"`
	Parts   []postgresPart `json:"parts,omitempty"`
	Wake    *int64         `json:"wake,omitempty"`
	Whole   bool           `json:"whole,omitempty"`
	Root    string         `json:"root,omitempty"`
	Node    NodeID         `json:"node,omitempty"`
	Epoch   int64          `json:"epoch,omitempty"`
}

type postgresIndex struct {
	Kind     string   `json:"kind"`
	Parent   string   `json:"parent"`
	Awake    bool     `json:"awake"`
	Listed   bool     `json:"listed"`
	Expires  *int64   `json:"expires"`
	Finished *int64   `json:"finished"`
	Members  []string `json:"members,omitempty"`
}

type postgresPart struct {
	Number  int      `json:"number"`
	Members []string `json:"members,omitempty"`
	Head    []byte   `json:"summary"`
	Detail  []byte   `json:"detail"`
}

func encodeBatch(writes []Write) (string, error) {
	batch := make([]postgresWrite, len(writes))
	for i, w := range writes {
		batch[i] = postgresWrite{
			Stream: w.Stream, Expect: w.Expect, Events: w.Events, Whole: w.whole,
			Root: w.Lease.Root, Node: w.Lease.Node, Epoch: w.Lease.Epoch,
		}
		if w.Events == nil {
			batch[i].Events = [][]byte{}
		}
		if x := w.Index; x != nil {
			batch[i].Index = &postgresIndex{x.Kind, x.Parent, x.Awake, x.Listed, micros(x.Expires), micros(x.Finished), x.Members}
		}
		if summary := w.Summary; summary != nil {
			batch[i].Summary, batch[i].Wake = summary.Head, micros(summary.Wake)
			for _, part := range summary.Parts {
				batch[i].Parts = append(batch[i].Parts, postgresPart(part))
			}
		}
	}
	text, err := json.Marshal(batch)
	return string(text), err
}

func (e *postgresEngine) eventsQuery() string {
	return `SELECT kind, length, data FROM streams LEFT JOIN events ON stream = id WHERE name = $1 ORDER BY number`
}

// A sweep that waited for rows could deadlock with another node's batch.
func (e *postgresEngine) skipBusyRows() string { return `FOR UPDATE SKIP LOCKED` }

func (e *postgresEngine) unsummarised() string { return `NOT summarised` }

func (e *postgresEngine) sizeQuery() string { return `SELECT pg_database_size(current_database())` }

// commit fails at once when the batch is sure not to be stored. After an
// attempt that may have been, it asks again until it has the answer.
func (e *postgresEngine) commit(writes []Write, deadline time.Time) ([]bool, error) {
	batch, err := encodeBatch(writes)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	e.batch++
	for first := true; ; first = false {
		stored, err := e.send(ctx, batch)
		switch {
		case err == nil:
			return stored, nil
		case first && isRefusal(err):
			return nil, fmt.Errorf("write to the database: %w", err)
		}
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("%w: %w", ErrUncertain, err)
		case <-time.After(askAgain):
		}
	}
}

func (e *postgresEngine) send(ctx context.Context, batch string) (stored []bool, err error) {
	var answer []byte
	if err := e.writer.QueryRowContext(ctx, `SELECT append_batch($1, $2, $3)::text`, e.name, e.batch, batch).Scan(&answer); err != nil {
		return nil, err
	}
	return stored, json.Unmarshal(answer, &stored)
}

// isRefusal reports whether err proves that a statement changed nothing: it
// was never sent, or the server rolled it back.
func isRefusal(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok || errors.Is(err, errNotSent) {
		return true
	}
	answer, ok := errors.AsType[*pgconn.PgError](err)
	return ok && answer.SeverityUnlocalized == "ERROR"
}

func (e *postgresEngine) checkFiles() error { return nil }

func (e *postgresEngine) close() error {
	return errors.Join(e.writer.Close(), e.pulse.Close(), e.db.Close())
}
