package dev.cloudbaker.server.account;

import dev.cloudbaker.pack.api.DeviceToken;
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

    DeviceResource(Devices devices) {
        this.devices = devices;
    }

    @POST
    @PermitAll
    @ResponseStatus(201)
    @Operation(summary = "Get an anonymous token for a game")
    public DeviceToken issue() {
        return devices.issue();
    }
}
