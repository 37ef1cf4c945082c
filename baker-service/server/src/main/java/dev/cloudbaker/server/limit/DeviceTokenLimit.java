package dev.cloudbaker.server.limit;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.server.storage.Database;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Limits how fast one network gets device tokens, since each token is a voice in the review queue. */
@Singleton
public final class DeviceTokenLimit {
    /** Hex digits of the address's hash: so few that each stands for hundreds of addresses. */
    private static final int KEPT_DIGITS = 6;

    /** All of an IPv4 address, and the /64 that one IPv6 household has. */
    private static final int NETWORK_BYTES = 8;

    private final Database database;
    private final HourlyLimit limit;

    DeviceTokenLimit(Database database, LimitSettings settings) {
        this.database = database;
        this.limit = new HourlyLimit("device tokens", settings.deviceTokensPerHour());
    }

    /** Counts one token for the request's sender, or throws a 429. */
    public void take(HttpServerRequest request) {
        // A proxy's header may hold a name in place of an address. It is never looked up.
        byte[] address = NetUtil.createByteArrayFromIpAddressString(
                request.remoteAddress().host());
        byte[] network = address == null ? new byte[0] : Arrays.copyOf(address, NETWORK_BYTES);
        String caller = Digests.sha256(ByteBuffer.wrap(network)).substring(0, KEPT_DIGITS);
        database.change(handle -> limit.take(handle, caller));
    }
}
