package dev.cloudbaker.server.account;

/** The names that {@code @RolesAllowed} takes. An account has its own role's and every one that it includes. */
public final class Roles {
    public static final String CREATOR = "creator";
    public static final String MODERATOR = "moderator";
    public static final String ADMIN = "admin";
    public static final String DEVICE = "device";

    private Roles() {}
}
