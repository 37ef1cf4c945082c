package dev.cloudbaker.server.http;

import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.server.setup.DataFolder;
import dev.cloudbaker.server.setup.Settings;
import io.quarkus.vertx.http.runtime.VertxHttpRecorder;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Turns away, before its body is read, a request that is too large or that a worker was sent. */
@Singleton
class RequestLimits {
    private static final long BODY_BYTES = 256 * 1024;
    private static final int BEFORE_AUTHENTICATION = 1000;

    /** Each of these asks for a creator before it reads a body. */
    private static final Pattern UPLOAD_ROUTE = Pattern.compile("POST /(api/v1|console)/mods(/[^/]+/versions)?/?");

    private final Settings settings;
    private final DataFolder data;
    private final long uploadBytes;
    private final AtomicLong bytesInFlight = new AtomicLong();

    RequestLimits(Settings settings, DataFolder data, Profile profile) {
        this.settings = settings;
        this.data = data;
        this.uploadBytes = profile.limits().uploadBytes();
    }

    void install(@Observes Filters filters) {
        filters.register(this::check, BEFORE_AUTHENTICATION);
    }

    private void check(RoutingContext request) {
        boolean upload = UPLOAD_ROUTE
                        .matcher(request.request().method().name() + " "
                                + request.request().path())
                        .matches()
                && String.valueOf(request.request().getHeader(HttpHeaders.CONTENT_TYPE))
                        .toLowerCase(Locale.ROOT)
                        .startsWith(MediaType.MULTIPART_FORM_DATA);
        long limit = upload ? uploadBytes + BODY_BYTES : BODY_BYTES;
        String declared = request.request().getHeader(HttpHeaders.CONTENT_LENGTH);
        long length = declared == null ? 0 : Long.parseLong(declared);
        if (!settings.servesApi()) {
            refuse(request, Problem.notFound("This process is a worker: send requests to one with the api role"));
        } else if (request.request().path().contains("%00")) {
            refuse(request, Problem.badRequest("A path cannot hold a NUL character"));
        } else if (length > limit) {
            refuse(
                    request,
                    upload
                            ? Problem.uploadTooLarge(uploadBytes)
                            : new Problem(
                                    413,
                                    "The body is over the limit of " + limit
                                            + " bytes. Send a file to an upload route, as multipart/form-data (curl -F file=@FILE)"));
        } else if (upload && !holdRoom(request, declared == null ? limit : length)) {
            refuse(request, Problems.diskFull());
        } else {
            // For a body of undeclared length, Quarkus counts what arrives against this.
            request.put(VertxHttpRecorder.MAX_REQUEST_SIZE_KEY, limit);
            request.addEndHandler(answered -> discardRest(request));
            request.next();
        }
    }

    /** Counts an upload against the disk until it is answered or cut off. False if that would leave less than the reserve. */
    private boolean holdRoom(RoutingContext request, long bytes) {
        if (data.usableBytes() - bytesInFlight.addAndGet(bytes)
                < settings.diskReserve().asLongValue()) {
            bytesInFlight.addAndGet(-bytes);
            return false;
        }
        AtomicLong held = new AtomicLong(bytes);
        request.addEndHandler(ended -> bytesInFlight.addAndGet(-held.getAndSet(0)));
        return true;
    }

    private static void refuse(RoutingContext request, Problem problem) {
        problem.send(request.response());
        discardRest(request);
    }

    /** A client that is still sending reads the answer only if the rest of its body is taken. */
    private static void discardRest(RoutingContext request) {
        if (!request.request().isEnded()) {
            request.request().handler(unwanted -> {}).resume();
        }
    }
}
