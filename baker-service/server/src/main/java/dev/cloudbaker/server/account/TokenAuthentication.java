package dev.cloudbaker.server.account;

import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises the service's own tokens and sessions. A JWT, which has dots where ours have none, is left to OIDC. */
@Singleton
class TokenAuthentication implements HttpAuthenticationMechanism {
    private static final Pattern OUR_TOKEN = Pattern.compile("(?i)Bearer +([^. ]+) *");
    private static final int BEFORE_OIDC = 2000;

    private final Tokens tokens;
    private final Devices devices;
    private final Sessions sessions;

    TokenAuthentication(Tokens tokens, Devices devices, Sessions sessions) {
        this.tokens = tokens;
        this.devices = devices;
        this.sessions = sessions;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext request, IdentityProviderManager providers) {
        Matcher bearer = OUR_TOKEN.matcher(String.valueOf(request.request().getHeader(HttpHeaders.AUTHORIZATION)));
        if (bearer.matches()) {
            return offTheEventLoop(
                    request, () -> byToken(bearer.group(1)).orElseThrow(AuthenticationFailedException::new));
        }
        Cookie session = request.request().getCookie(Sessions.COOKIE);
        if (session != null && takesCookie(request)) {
            return offTheEventLoop(
                    request,
                    () -> sessions.owner(session.getValue())
                            .map(TokenAuthentication::identity)
                            .orElse(null));
        }
        return Uni.createFrom().nullItem();
    }

    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext request) {
        return Uni.createFrom().item(new ChallengeData(401, HttpHeaders.WWW_AUTHENTICATE, "Bearer"));
    }

    @Override
    public int getPriority() {
        return BEFORE_OIDC;
    }

    private Optional<SecurityIdentity> byToken(String token) {
        return token.startsWith(Devices.PREFIX)
                ? devices.idOf(token).map(Caller::identityOfDevice)
                : tokens.owner(token).map(TokenAuthentication::identity);
    }

    private static SecurityIdentity identity(Account account) {
        return Caller.identityOf(account).build();
    }

    private static boolean takesCookie(RoutingContext request) {
        HttpMethod method = request.request().method();
        return method.equals(HttpMethod.GET)
                || method.equals(HttpMethod.HEAD)
                || request.normalizedPath().startsWith("/console/");
    }

    private static Uni<SecurityIdentity> offTheEventLoop(
            RoutingContext request, Callable<@Nullable SecurityIdentity> lookUp) {
        return Uni.createFrom()
                .completionStage(
                        () -> request.vertx().executeBlocking(lookUp, false).toCompletionStage());
    }
}
