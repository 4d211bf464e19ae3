-- Small things that belong to the site as a whole: certificates, the operator's
-- access, reports and bars. An item with no expiry is kept.
CREATE TABLE items (
    kind    text NOT NULL,
    name    text NOT NULL,
    value   text NOT NULL,
    expires bigint,
    PRIMARY KEY (kind, name)
);
