package dev.cloudbaker.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.demo.DemoMods;
import dev.cloudbaker.cli.godot.Godot;
import dev.cloudbaker.loader.service.Answer;
import dev.cloudbaker.loader.service.Service;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A creator's upload, games in Godot and a moderator's console, against the packaged service with its Godot profile. */
@Timeout(900)
class ClosedLoopGodotIT {
    @TempDir
    Path folder;

    private final HttpClient browser =
            HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
    private String url = "";

    @BeforeAll
    static void requireBoth() {
        assumeTrue(System.getProperty("server.skip") == null, "Built without the service");
        Godot.require();
    }

    @Test
    void anUploadIsPlayedItsStrikesReachTheModeratorAndATakeDownEmptiesTheCache() throws Exception {
        try (RunningService running = RunningService.start(folder.resolve("data"), "--profile", "godot-4.6")) {
            url = running.url();
            String admin = Files.readString(folder.resolve("data/admin.token")).strip();
            Service moderator = Service.at(url).withToken(admin);
            String account = post(moderator, "/accounts", Map.of("name", "Creator", "role", "creator"), "id");
            String creator = post(moderator, "/accounts/" + account + "/tokens", Map.of("label", "test"), "token");
            List<Path> samples = DemoMods.write(folder.resolve("samples"));
            String song = publish(samples.get(3), creator);
            String skin = publish(samples.get(2), creator);

            JsonNode plays = game("play");

            assertThat(plays).hasSize(3).allSatisfy(play -> {
                assertThat(play.path("error").asText("absent")).isEmpty();
                assertThat(play.path("flagged").asText()).isEqualTo(skin);
                assertThat(play.path("pausedInTheSong").asBoolean()).isTrue();
                assertThat(play.path("strikes").asInt()).isGreaterThanOrEqualTo(4);
                assertThat(play.path("unsent").asInt(-1)).isZero();
            });
            assertThat(cachedMods()).containsExactlyInAnyOrder(song, song, song, skin, skin, skin);
            IntSummaryStatistics strikes = plays.valueStream()
                    .mapToInt(play -> play.path("strikes").asInt())
                    .summaryStatistics();
            String page = "/console/reviews/" + skin + "/1/mobile";
            submit("/console/sign-in", "token=" + Service.encode(admin));
            assertThat(open("/console/reviews")).contains(page);
            String review = open(page);
            assertThat(review).contains("fireworks", "Ça clignote");
            // The first device compiles the shaders, and is scaled down if it outweighs the others.
            assertThat(Long.parseLong(review.replaceAll("(?s).*Causes of (\\d+) strikes.*", "$1")))
                    .isBetween(strikes.getSum() - strikes.getMax(), strikes.getSum());

            submit(
                    page,
                    "decision=take-down&reason=It+stutters&csrf=" + field(review, "csrf") + "&revision="
                            + field(review, "revision"));

            assertThat(game("browse")).hasSize(3).allSatisfy(menu -> {
                assertThat(menu.path("mods")).extracting(JsonNode::asText).containsExactly(song);
                assertThat(menu.path("revoked")).extracting(JsonNode::asText).containsExactly(skin);
                assertThat(menu.path("thumbnail").asInt()).isEqualTo(512);
                assertThat(menu.path("preview").asDouble()).isGreaterThan(5);
            });
            assertThat(cachedMods()).containsExactly(song, song, song);
        }
    }

    @Test
    void theArchivesAddOnLoadsInAnEmptyProject() throws Exception {
        Path archive;
        try (Stream<Path> built = Files.list(Path.of("target"))) {
            archive = built.filter(file -> file.toString().endsWith(".zip"))
                    .findAny()
                    .orElseThrow();
        }
        Path project = Files.createDirectory(folder.resolve("project"));
        try (ZipFile release = new ZipFile(archive.toFile());
                ZipInputStream addOn = new ZipInputStream(release.getInputStream(release.stream()
                        .filter(entry -> entry.getName().matches("[^/]+/godot/cloud-baker-godot-.*\\.zip"))
                        .findAny()
                        .orElseThrow()))) {
            for (ZipEntry entry = addOn.getNextEntry(); entry != null; entry = addOn.getNextEntry()) {
                if (!entry.isDirectory()) {
                    // The editor's installer drops the top folder.
                    Path file = project.resolve(
                            entry.getName().substring(entry.getName().indexOf('/') + 1));
                    Files.createDirectories(file.getParent());
                    Files.copy(addOn, file);
                }
            }
        }
        assertThat(project.toFile().list()).containsExactly("addons");
        assertThat(project.resolve("addons/cloud_baker/plugin.cfg")).exists();
        Files.writeString(project.resolve("project.godot"), "config_version=5\n");
        Files.writeString(project.resolve("try.gd"), """
                extends SceneTree
                func _initialize():
                    root.add_child(CloudBakerJukebox.new())
                    root.add_child(CloudBakerLibrary.new())
                    print("nodes: ", root.get_child_count())
                    quit()
                """);

        Godot.Run run = Godot.script(
                Map.of("XDG_DATA_HOME", folder.toString()),
                "godot",
                "--headless",
                "--path",
                project,
                "--script",
                "try.gd");

        assertThat(run.clean().output()).contains("nodes: 2");
    }

    private JsonNode game(String action) throws IOException, InterruptedException {
        String key = Service.at(url)
                .get("/keys", JsonNode.class)
                .at("/rsaKeys/0/publicKey")
                .asText();
        String output = Godot.script(
                        Map.of("XDG_DATA_HOME", folder.toString()),
                        "godot",
                        "--xvfb",
                        "--rendering-method",
                        "gl_compatibility",
                        "--resolution",
                        "96x54",
                        "--script",
                        "tests/closed_loop.gd",
                        "--",
                        url,
                        key,
                        folder.resolve("devices"),
                        action)
                .clean()
                .output();
        assertThat(output).contains("seen [");
        return Json.MAPPER.readTree(output.substring(output.indexOf("seen [") + "seen ".length())
                .lines()
                .findFirst()
                .orElseThrow());
    }

    private List<String> cachedMods() throws IOException {
        List<String> mods = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder.resolve("devices"))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".pck")).toList()) {
                mods.add(Pack.open(file).manifest().mod().id());
            }
        }
        return mods;
    }

    private String publish(Path upload, String token) {
        Outcome outcome = Outcome.of("upload", upload, "--server", url, "--token=" + token);
        assertThat(outcome.out()).as(outcome.err()).contains("mobile: published");
        return outcome.out().substring(0, outcome.out().indexOf('@'));
    }

    private static String post(Service service, String route, Object body, String field) throws IOException {
        try (Answer answer = service.post(route, body)) {
            return answer.json(JsonNode.class).path(field).asText();
        }
    }

    private String open(String page) throws IOException, InterruptedException {
        return browser.send(
                        HttpRequest.newBuilder(URI.create(url + page)).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    private void submit(String page, String form) throws IOException, InterruptedException {
        HttpResponse<String> answer = browser.send(
                HttpRequest.newBuilder(URI.create(url + page))
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(form))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(303);
    }

    private static String field(String html, String name) {
        Matcher input =
                Pattern.compile("name=\"" + name + "\" value=\"([^\"]*)\"").matcher(html);
        assertThat(input.find()).as(name).isTrue();
        return input.group(1);
    }
}
