package dev.cloudbaker.server.web;

import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.OidcSignIn;
import dev.cloudbaker.server.account.Role;
import dev.cloudbaker.server.account.Sessions;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.RestCookie;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The ways into the console and out of it. */
@Path("/console")
@ConsolePage
@Produces(Pages.HTML)
@PermitAll
public final class SignInPages {
    static final String PATH = "/console/sign-in";
    private static final Pattern OUR_PAGE = Pattern.compile("/console/[\\w/?=&%+.-]*");

    private final Sessions sessions;
    private final OidcSignIn oidc;
    private final Visit visit;

    SignInPages(Sessions sessions, OidcSignIn oidc, Visit visit) {
        this.sessions = sessions;
        this.oidc = oidc;
        this.visit = visit;
    }

    @GET
    public Response home() {
        Account viewer = visit.viewer();
        if (viewer == null) {
            return Pages.goTo(PATH).build();
        }
        return Pages.goTo(viewer.role().includes(Role.MODERATOR) ? "/console/reviews" : "/console/mods")
                .build();
    }

    @GET
    @Path("sign-in")
    public TemplateInstance form(@RestQuery @Nullable String next) {
        return Pages.signIn(visit.frame("sign-in"), ours(next), oidc.isOffered(), false);
    }

    @POST
    @Path("sign-in")
    public Response signIn(@RestForm @Nullable String token, @RestForm @Nullable String next, UriInfo request) {
        return sessions.signIn(Objects.requireNonNullElse(token, ""), request)
                .map(session -> Pages.goTo(ours(next)).cookie(session))
                .orElseGet(() -> Response.status(403)
                        .entity(Pages.signIn(visit.frame("sign-in"), ours(next), oidc.isOffered(), true)))
                .build();
    }

    @POST
    @Path("sign-out")
    public Response signOut(@RestCookie(Sessions.COOKIE) String session, UriInfo request) {
        return Pages.goTo("/").cookie(sessions.signOut(session, request)).build();
    }

    /** A link cannot send someone elsewhere by way of signing in. */
    private static String ours(@Nullable String next) {
        return next != null && OUR_PAGE.matcher(next).matches() && !next.startsWith(OidcSignIn.PATH)
                ? next
                : "/console";
    }
}
