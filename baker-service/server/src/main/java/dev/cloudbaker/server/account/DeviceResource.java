package dev.cloudbaker.server.account;

import dev.cloudbaker.pack.api.DeviceToken;
import dev.cloudbaker.server.limit.DeviceTokenLimit;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;

/** Where a game gets its token. */
@Path("/api/v1/devices")
@Tag(name = "Games")
public final class DeviceResource {
    private final Devices devices;
    private final DeviceTokenLimit limit;

    DeviceResource(Devices devices, DeviceTokenLimit limit) {
        this.limit = limit;
        this.devices = devices;
    }

    @POST
    @PermitAll
    @ResponseStatus(201)
    @Operation(summary = "Get an anonymous token for a game")
    public DeviceToken issue(HttpServerRequest request) {
        limit.take(request);
        return devices.issue();
    }
}
