package dev.cloudbaker.loader.service;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.cloudbaker.pack.api.ProblemDetails;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server whose routes a test sets, and can make fail for a request or for good. */
public final class MockServer implements AutoCloseable {
    /** A request as it arrived. */
    public record Seen(String path, String range, String authorization) {}

    public final List<Duration> waits = new CopyOnWriteArrayList<>();
    public volatile boolean offline;

    private final List<Seen> seen = new CopyOnWriteArrayList<>();
    private final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();
    private final Map<String, Queue<HttpHandler>> faults = new ConcurrentHashMap<>();
    private final HttpServer server;

    public MockServer() {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.start();
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** A client that notes its waits instead of sleeping. */
    public Service service() {
        return Service.at(address())
                .withBackoff(new Backoff(4, Duration.ofSeconds(1), Duration.ofSeconds(60), waits::add));
    }

    public void route(String path, HttpHandler handler) {
        routes.put(path, handler);
    }

    /** Answers the next requests to a route in these ways, in turn. */
    public void next(String path, HttpHandler... handlers) {
        faults.computeIfAbsent(path, unused -> new ConcurrentLinkedQueue<>()).addAll(List.of(handlers));
    }

    public List<Seen> seen(String path) {
        return seen.stream().filter(request -> request.path().equals(path)).toList();
    }

    public static HttpHandler json(int status, Object body) {
        return bytes(status, Json.bytes(body));
    }

    public static HttpHandler bytes(int status, byte[] body) {
        return exchange -> {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        };
    }

    public static HttpHandler problem(int status, String detail) {
        return json(status, new ProblemDetails("about:blank", "", status, detail));
    }

    public static HttpHandler withHeader(String name, String value, HttpHandler handler) {
        return exchange -> {
            exchange.getResponseHeaders().set(name, value);
            handler.handle(exchange);
        };
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        if (offline) {
            throw new IOException("Drops the connection");
        }
        String path = exchange.getRequestURI().getPath().replaceFirst("^/api/v1", "");
        seen.add(new Seen(
                path,
                exchange.getRequestHeaders().getFirst("Range"),
                exchange.getRequestHeaders().getFirst("Authorization")));
        HttpHandler fault =
                faults.getOrDefault(path, new ConcurrentLinkedQueue<>()).poll();
        (fault != null ? fault : routes.getOrDefault(path, problem(404, "No such thing"))).handle(exchange);
        exchange.close();
    }
}
