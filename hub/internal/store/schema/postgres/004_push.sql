-- The site's one pair of VAPID keys, made when a browser first asks for it.
CREATE TABLE push_keys (
    id          integer PRIMARY KEY CHECK (id = 1),
    public_key  text NOT NULL,
    private_key text NOT NULL
);

-- The browsers that have asked for notifications.
CREATE TABLE push_subscriptions (
    endpoint text PRIMARY KEY,
    guest    text NOT NULL,
    p256dh   text NOT NULL,
    auth     text NOT NULL,
    lang     text NOT NULL,
    site     text NOT NULL,
    renewed  bigint NOT NULL
);
CREATE INDEX push_subscriptions_guest ON push_subscriptions (guest);
CREATE INDEX push_subscriptions_renewed ON push_subscriptions (renewed);
