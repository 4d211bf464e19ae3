package wire

// Link is a code that joins browsers. A recovery code has no ExpiresMs.
type Link struct {
	Code      string `json:"code"`
	URL       string `json:"url"`
	ExpiresMs int64  `json:"expiresMs,omitzero"`
}

// Browsers is a person as one of their browsers sees them. Times are milliseconds since 1970.
type Browsers struct {
	Browsers []Browser `json:"browsers"`
	Joins    []Join    `json:"joins"`
	Recovery int64     `json:"recovery,omitzero"` // when the recovery link was made
}

// Browser is one of a person's browsers.
type Browser struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Seen int64  `json:"seen"`
	This bool   `json:"this,omitzero"`
}

// Join is a join that the caller may undo.
type Join struct {
	ID        string `json:"id"`
	With      string `json:"with"`
	At        int64  `json:"at"`
	UndoUntil int64  `json:"undoUntil"`
}
