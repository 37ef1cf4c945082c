package dev.cloudbaker.server.http;

import dev.cloudbaker.server.setup.Settings;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Tells who sent a request, when a proxy may stand between. */
@Singleton
public final class Senders {
    private static final String FORWARDED_FOR = "X-Forwarded-For";
    private static final List<String> PROXY_HEADERS =
            List.of(FORWARDED_FOR, "Forwarded", "Via", "X-Real-IP", "X-Forwarded-Host", "X-Forwarded-Proto");

    /** An address as proxies write it: perhaps in brackets, perhaps with a port. */
    private static final Pattern ADDRESS = Pattern.compile("\\[(.+)](?::\\d+)?|([\\d.]+):\\d+|(.*)");

    private final int proxies;

    private final boolean proxyStated;

    Senders(
            Settings settings,
            @ConfigProperty(name = "quarkus.http.proxy.proxy-address-forwarding") boolean onlyThroughProxy) {
        this.proxies = settings.proxies().orElse(1);
        this.proxyStated = onlyThroughProxy || settings.proxies().isPresent();
    }

    /**
     * The sender's address. Each proxy adds its own peer to {@code X-Forwarded-For}, so only as many entries from the
     * end as there are proxies can be believed. Empty if a proxy stands between, and does not say for whom or is not
     * known to be ours.
     */
    public Optional<InetAddress> addressOf(HttpServerRequest request) {
        InetAddress peer = peerOf(request);
        if (proxies < 1 || !(proxyStated || isNear(peer)) || !showsProxy(request)) {
            return Optional.of(peer);
        }
        if (!proxyStated && !peer.isLoopbackAddress()) {
            // A proxy on the network cannot be told from a player behind its NAT who wrote the header.
            return Optional.empty();
        }
        List<String> chain = Pattern.compile(",")
                .splitAsStream(String.join(",", request.headers().getAll(FORWARDED_FOR)))
                .toList();
        return chain.isEmpty()
                ? Optional.empty()
                : parse(chain.get(Math.max(0, chain.size() - proxies)).strip());
    }

    /** Unless told otherwise, nginx adds no header. It does speak HTTP/1.0, as no game or browser does. */
    private static boolean showsProxy(HttpServerRequest request) {
        return request.version() == HttpVersion.HTTP_1_0
                || PROXY_HEADERS.stream().anyMatch(request.headers()::contains);
    }

    /** On this machine or a private network, where a proxy would be: RFC 1918, or RFC 4193's fc00::/7. */
    private static boolean isNear(InetAddress peer) {
        byte[] bytes = peer.getAddress();
        return peer.isLoopbackAddress()
                || peer.isSiteLocalAddress()
                || (bytes.length == 16 && (bytes[0] & 0xFE) == 0xFC);
    }

    /** Of the connection itself, since Quarkus can be set to believe the header's first entry, which the sender wrote. */
    private static InetAddress peerOf(HttpServerRequest request) {
        String address = request.connection().remoteAddress().hostAddress();
        // A Unix socket has none.
        return address == null
                ? InetAddress.getLoopbackAddress()
                : parse(address).orElseThrow();
    }

    /** A name in place of an address is never looked up. */
    private static Optional<InetAddress> parse(String text) {
        return Optional.ofNullable(NetUtil.createInetAddressFromIpAddressString(
                ADDRESS.matcher(text).replaceFirst("$1$2$3")));
    }
}
