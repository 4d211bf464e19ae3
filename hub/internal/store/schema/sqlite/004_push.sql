-- The site's one pair of VAPID keys, made when a browser first asks for it.
CREATE TABLE push_keys (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    public_key  TEXT NOT NULL,
    private_key TEXT NOT NULL
) STRICT;

-- The browsers that have asked for notifications.
CREATE TABLE push_subscriptions (
    endpoint TEXT PRIMARY KEY,
    guest    TEXT NOT NULL,
    p256dh   TEXT NOT NULL,
    auth     TEXT NOT NULL,
    lang     TEXT NOT NULL,
    site     TEXT NOT NULL,
    renewed  INTEGER NOT NULL
) STRICT;
CREATE INDEX push_subscriptions_guest ON push_subscriptions (guest);
CREATE INDEX push_subscriptions_renewed ON push_subscriptions (renewed);
