package dev.cloudbaker.pack.api;

import dev.cloudbaker.pack.json.Named;

/** Whether players can download a pack. A pack that was taken down is rejected. */
public enum PackStatus implements Named {
    PUBLISHED,
    HELD,
    REJECTED
}
