package dev.cloudbaker.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Pixiv's three-vrm under Chromium: the independent judge of how a VRM looks and swings in its first clip. */
public final class ThreeVrm {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int BLOCK = 4;
    private static final int PATIENCE_MINUTES = 10;

    /**
     * One light from afar and one from everywhere, each as the linear colour that a white surface has in it.
     *
     * @param backdrop what shows through a blended surface, in sRGB
     */
    public record Light(float[] towardsKey, float[] key, float[] ambient, float[] backdrop) {}

    /**
     * A square picture at the start of the clip, from an upright camera.
     *
     * @param back from what it looks at towards the eye
     */
    public record Shot(Path file, float[] eye, float[] back, float degrees, int side, Light light) {}

    /** A shot as three-vrm shades it, and with its toon materials flat. Both are RGBA, bottom row first, with an alpha of 255 where anything is. */
    public record Pictures(byte[] toon, byte[] flat) {
        /** A channel from 0 to 255, by column and by row from the top. */
        public interface Picture {
            int get(int x, int y, int channel);
        }

        /**
         * The mean difference of another picture from three-vrm's, in steps of 255, where the avatar is. It compares
         * blocks, since no two renderers filter a texture or cut an edge alike.
         */
        public double differenceFrom(Picture other) {
            int side = side();
            int[] sums = new int[toon.length / (BLOCK * BLOCK)];
            int counted = 0;
            for (int at = 0; at < toon.length; at++) {
                int x = at / 4 % side;
                int row = at / 4 / side;
                if (at % 4 < 3 && toon[at | 3] == (byte) 255) {
                    sums[4 * (row / BLOCK * (side / BLOCK) + x / BLOCK) + at % 4] +=
                            (toon[at] & 255) - other.get(x, side - 1 - row, at % 4);
                    counted++;
                }
            }
            return Arrays.stream(sums).map(Math::abs).sum() / (double) counted;
        }

        /** The same for flat shading. Where only an outline is, nothing is held against it. */
        public double flatDifference() {
            return differenceFrom((x, y, channel) -> {
                int at = 4 * ((side() - 1 - y) * side() + x) + channel;
                return (flat[at | 3] == 0 ? toon : flat)[at] & 255;
            });
        }

        private int side() {
            return (int) Math.sqrt(toon.length / 4.0);
        }
    }

    private ThreeVrm() {}

    public static List<Pictures> draw(List<Shot> shots) throws Exception {
        return List.of(JSON.treeToValue(run(shots.stream().map(Shot::file).toList(), shots), Pictures[].class));
    }

    /** For each file and each sixtieth of a second of its clip, where the tail of each spring joint is. */
    public static float[][][][] swing(List<Path> files, int frames) throws Exception {
        return JSON.treeToValue(
                run(files, Collections.nCopies(files.size(), Map.of("frames", frames))), float[][][][].class);
    }

    private static JsonNode run(List<Path> files, List<?> jobs) throws Exception {
        Path chromium = Prerequisites.program("chromium");
        Map<String, Path> packages = Map.of(
                "/three/",
                Prerequisites.npmPackage("three"),
                "/three-vrm/",
                Prerequisites.npmPackage("@pixiv/three-vrm"));
        CompletableFuture<JsonNode> results = new CompletableFuture<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/page", exchange -> send(exchange, "text/html", page()));
        server.createContext("/jobs", exchange -> send(exchange, "application/json", JSON.writeValueAsBytes(jobs)));
        server.createContext(
                "/models/",
                exchange -> send(
                        exchange,
                        "model/gltf-binary",
                        Files.readAllBytes(files.get(Integer.parseInt(rest(exchange))))));
        packages.forEach((prefix, folder) -> server.createContext(
                prefix,
                exchange -> send(exchange, "text/javascript", Files.readAllBytes(folder.resolve(rest(exchange))))));
        server.createContext("/results", exchange -> results.complete(JSON.readTree(exchange.getRequestBody())));
        server.start();
        Process browser = new ProcessBuilder(
                        chromium.toString(),
                        "--headless",
                        "--no-sandbox",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--disable-background-networking",
                        "--disable-dev-shm-usage",
                        "--enable-unsafe-swiftshader",
                        "--use-angle=swiftshader",
                        "http://127.0.0.1:" + server.getAddress().getPort() + "/page")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            JsonNode answer = (JsonNode) CompletableFuture.anyOf(
                            results,
                            browser.onExit()
                                    .thenApply(ended -> JSON.createObjectNode()
                                            .put("error", "Chromium exited with " + ended.exitValue())))
                    .get(PATIENCE_MINUTES, TimeUnit.MINUTES);
            if (answer.has("error")) {
                throw new IOException("three-vrm failed: " + answer.get("error").asText());
            }
            return answer;
        } finally {
            browser.destroy();
            browser.waitFor();
            server.stop(0);
        }
    }

    private static String rest(HttpExchange exchange) {
        return exchange.getRequestURI()
                .getPath()
                .substring(exchange.getHttpContext().getPath().length());
    }

    private static byte[] page() throws IOException {
        try (InputStream in = Objects.requireNonNull(ThreeVrm.class.getResourceAsStream("three-vrm.html"))) {
            return in.readAllBytes();
        }
    }

    private static void send(HttpExchange exchange, String type, byte[] body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
