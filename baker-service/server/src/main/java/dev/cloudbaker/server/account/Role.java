package dev.cloudbaker.server.account;

import dev.cloudbaker.pack.json.Named;

/** What an account may do. Each role includes those before it. */
public enum Role implements Named {
    CREATOR,
    MODERATOR,
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
