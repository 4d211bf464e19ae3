-- Small things that belong to the site as a whole: certificates, the operator's
-- access, reports and bars. An item with no expiry is kept.
CREATE TABLE items (
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    value   TEXT NOT NULL,
    expires INTEGER,
    PRIMARY KEY (kind, name)
) STRICT;
