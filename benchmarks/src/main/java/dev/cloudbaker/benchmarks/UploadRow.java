package dev.cloudbaker.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** From an upload's first byte to its packs being published, on an idle {@code baker serve}. */
final class UploadRow implements Row {
    private static final int RUNS = 3;
    private static final int POLL_MILLIS = 20;
    private static final int PATIENCE_SECONDS = 120;
    private static final Pattern RUNNING = Pattern.compile("running at (\\S+)");

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        Path log = bench.scratch("service.log");
        Process process = bench.baker("serve", "--port", 0, "--data", bench.scratch("data"))
                .start(log);
        try {
            String address = awaitAddress(process, log);
            Site site = new Site(
                    process,
                    address,
                    Files.readString(bench.scratch("data/admin.token")).strip());
            // The service's own first requests load its classes.
            site.publish(site.newCreator(), "/mods", filesOf(bench.corpus("models/prop-lamp-lights"), "cosmetic"));
            againstTheCommand(bench, site, "skin-sword", "skin");
            againstTheCommand(bench, site, "avatar-knight", "avatar");
            newVersions(bench, site);
        } finally {
            process.destroy();
            process.waitFor();
        }
    }

    /** Each upload is by a new creator, whose cache is empty. */
    private static void againstTheCommand(Bench bench, Site site, String model, String type)
            throws IOException, InterruptedException {
        Map<String, byte[]> files = filesOf(bench.corpus("models/" + model), type);
        Path zip = Files.write(bench.scratch(model + ".zip"), zip(files));
        double[] served = new double[RUNS];
        double[] cold = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            site.awaitIdle();
            cold[run] =
                    bench.bake(zip, bench.scratch(model), "--no-cache").run().seconds();
            served[run] = site.publish(site.newCreator(), "/mods", files).seconds();
        }
        bench.report(
                "Upload to published: " + model + ", against a cold baker bake",
                median(served),
                median(cold),
                "s",
                Goal.ratioAtMost(0.4));
    }

    private static void newVersions(Bench bench, Site site) throws IOException, InterruptedException {
        Map<String, byte[]> files = filesOf(bench.corpus("models/prop-ship"), "cosmetic");
        String creator = site.newCreator();
        Published first = site.publish(creator, "/mods", files);
        String versions = "/mods/" + first.id() + "/versions";

        files.put("mod.json", Json.bytes(Map.of("type", "cosmetic", "description", "Now with a description")));
        double reworded = site.publish(creator, versions, files).seconds();
        String texture = files.keySet().stream()
                .filter(name -> name.contains("hull_diff"))
                .findFirst()
                .orElseThrow();
        files.put(texture, EditedMod.mirrored(bench.corpus("models/prop-ship").resolve(texture)));
        double repainted = site.publish(creator, versions, files).seconds();

        Goal goal = Goal.ratioAtMost(0.2);
        bench.report(
                "Upload to published: prop-ship with only mod.json changed, against its first upload",
                reworded,
                first.seconds(),
                "s",
                goal);
        bench.report(
                "Upload to published: prop-ship with one texture changed, against its first upload",
                repainted,
                first.seconds(),
                "s",
                goal);
    }

    private static Map<String, byte[]> filesOf(Path folder, String type) throws IOException {
        Map<String, byte[]> files = new TreeMap<>(Map.of("mod.json", Json.bytes(Map.of("type", type))));
        for (Path file : Bench.files(folder, ".*\\.(gltf|glb|bin|png|jpe?g)")) {
            files.put(folder.relativize(file).toString(), Files.readAllBytes(file));
        }
        return files;
    }

    private static byte[] zip(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private static String awaitAddress(Process service, Path log) throws IOException, InterruptedException {
        for (int second = 0; second < PATIENCE_SECONDS && !service.waitFor(1, TimeUnit.SECONDS); second++) {
            Matcher address = RUNNING.matcher(Files.readString(log));
            if (address.find()) {
                return address.group(1);
            }
        }
        throw new IOException("the service did not start:\n" + Files.readString(log));
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    private record Published(String id, double seconds) {}

    /** The running service. */
    private record Site(Process process, String address, String adminToken) {
        private static final HttpClient HTTP =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

        /** The token of a new account. It is an admin's, so that it may upload where there is no sandbox too. */
        String newCreator() throws IOException, InterruptedException {
            String id = post(
                            adminToken,
                            "/accounts",
                            "application/json",
                            Json.bytes(Map.of("name", "Creator", "role", "admin")))
                    .path("id")
                    .asText();
            return post(
                            adminToken,
                            "/accounts/" + id + "/tokens",
                            "application/json",
                            Json.bytes(Map.of("label", "benchmark")))
                    .path("token")
                    .asText();
        }

        /** Waits until the service is idle, and then times an upload. */
        Published publish(String token, String route, Map<String, byte[]> files)
                throws IOException, InterruptedException {
            String boundary = UUID.randomUUID().toString();
            ByteArrayOutputStream form = new ByteArrayOutputStream();
            form.writeBytes(("--" + boundary
                            + "\r\nContent-Disposition: form-data; name=\"file\"; filename=\"mod.zip\"\r\n\r\n")
                    .getBytes(StandardCharsets.UTF_8));
            form.writeBytes(zip(files));
            form.writeBytes(("\r\n--" + boundary + "--\r\n").getBytes(StandardCharsets.UTF_8));
            awaitIdle();

            long start = System.nanoTime();
            JsonNode status = post(token, route, "multipart/form-data; boundary=" + boundary, form.toByteArray());
            String id = status.path("id").asText();
            String version = "/mods/" + id + "/versions/" + status.path("version");
            while (!List.of("baked", "refused", "failed")
                    .contains(status.path("state").asText())) {
                if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
                    throw new IOException("an upload was not baked: " + status);
                }
                Thread.sleep(POLL_MILLIS);
                status = send(token, version, HttpRequest.newBuilder());
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            if (!status.path("platforms").findValuesAsText("status").equals(List.of("published", "published"))) {
                throw new IOException("an upload was not published: " + status);
            }
            return new Published(id, seconds);
        }

        /** Until its processes use under 10% of a core for a second, which is after any warm-up. */
        void awaitIdle() throws InterruptedException {
            long before;
            do {
                before = cpuMillis();
                Thread.sleep(1000);
            } while (Math.abs(cpuMillis() - before) > 100);
        }

        private long cpuMillis() {
            return process.descendants()
                    .mapToLong(each ->
                            each.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                    .sum();
        }

        private JsonNode post(String token, String route, String type, byte[] body)
                throws IOException, InterruptedException {
            return send(
                    token,
                    route,
                    HttpRequest.newBuilder()
                            .header("Content-Type", type)
                            .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
        }

        private JsonNode send(String token, String route, HttpRequest.Builder request)
                throws IOException, InterruptedException {
            HttpResponse<String> answer = HTTP.send(
                    request.uri(URI.create(address + "/api/v1" + route))
                            .header("Authorization", "Bearer " + token)
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            if (answer.statusCode() >= HttpURLConnection.HTTP_MULT_CHOICE) {
                throw new IOException(route + " answered " + answer.body());
            }
            return Json.MAPPER.readTree(answer.body());
        }
    }
}
