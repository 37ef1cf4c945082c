package dev.cloudbaker.cli.godot;

import static dev.cloudbaker.cli.godot.GodotPlays.play;
import static dev.cloudbaker.cli.godot.GodotPlays.read;
import static dev.cloudbaker.cli.godot.GodotPlays.words;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.Outcome;
import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays songs through scripts/godot-play, and as docs/godot.md says to. */
class GodotPlayTest {
    @TempDir
    Path folder;

    @BeforeAll
    static void requireGodot() {
        Godot.require();
    }

    @Test
    void itShowsLowersAndWritesWhatBakerPlayDoes() throws IOException, InterruptedException {
        List<Path> packs = GodotPacks.of("mobile", "neon-causeway", "beat-bot", "prism", "night-drive");
        Path profile = Files.writeString(
                folder.resolve("profile.json"),
                "{\"platforms\": {\"mobile\": {\"budgets\": {\"triangles\": 18000, \"particles\": 10}}}}");
        String flags = "--size 256x144 --start 11.9 --frames 30 --no-prewarm --profile";
        Path trace = folder.resolve("trace.json");
        Object[] godot = {
            profile,
            "--json",
            folder.resolve("godot.json"),
            "--screenshot",
            folder.resolve("godot.png"),
            "--trace",
            trace
        };
        play(packs, "--renderer gl_compatibility " + flags, godot).clean();
        assertThat(read(trace).findValuesAsText("name")).contains("frame", "chart", "driver");
        Object[] java = {profile, "--json", folder.resolve("java.json"), "--screenshot", folder.resolve("java.png")};
        Outcome played = Outcome.of(
                Stream.concat(Stream.of("play"), words(packs, flags, java)).toArray());
        assertThat(played.exit()).as(played.err()).isZero();

        JsonNode ours = read(folder.resolve("godot.json"));
        JsonNode theirs = read(folder.resolve("java.json"));
        assertThat(ours.fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(theirs::fieldNames);
        assertThat(theirs.get("lowered")).isNotEmpty();
        for (String same : List.of("/packs", "/frames", "/hits", "/misses", "/lowered", "/scene", "/pools/target")) {
            assertThat(ours.at(same)).as(same).isEqualTo(theirs.at(same));
        }
        assertThat(Outcome.of("compare", folder.resolve("java.json"), folder.resolve("godot.json"))
                        .out())
                .contains("p99 ms");
        PictureDifference difference = PictureDifference.of(folder.resolve("java.png"), folder.resolve("godot.png"));
        assertThat(difference.mean()).isLessThan(6);
        assertThat(difference.worstTile()).isLessThan(25);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--frames 0 | --frames must be 1 or more",
                "--budget p100=3 | p100 is not a figure",
                "--json out.pck | is named like a pack",
                "--key AAAA | --key must be an RSA key",
                "--start 999 | Start before its end",
                "--difficulty Impossible | has no difficulty Impossible",
                "--renderer vulkan | --renderer must be one of"
            })
    void badInputIsOneLineAndExitCode2(String flags, String message) throws IOException, InterruptedException {
        Godot.Run run = play(GodotPacks.of("pc", "night-drive"), "--renderer gl_compatibility --no-prewarm " + flags);
        assertThat(run.exit()).as(run.output()).isEqualTo(2);
        assertThat(run.output()).contains(message).doesNotContain("ERROR");
    }

    @Test
    void theDocsTakeAnEmptyProjectToAPlayingSong() throws IOException, InterruptedException {
        Matcher script = Pattern.compile("(?s)```gdscript\n(.*?)```")
                .matcher(Files.readString(Prerequisites.root().resolve("docs/godot.md")));
        assertThat(script.find()).isTrue();
        Path project = folder.resolve("project");
        Path addOn = Prerequisites.root().resolve("runtime-loader/godot/addons");
        try (Stream<Path> files = Files.walk(addOn)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = project.resolve("addons").resolve(addOn.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        for (Path pack : GodotPacks.of("pc", "neon-causeway", "night-drive")) {
            Files.copy(pack, project.resolve(pack.getParent().getFileName() + ".pck"));
        }
        Files.writeString(project.resolve("project.godot"), "config_version=5\n");
        Files.writeString(project.resolve("main.gd"), script.group(1));
        Files.writeString(project.resolve("watch.gd"), """
                extends SceneTree
                func _initialize():
                    var main = preload("main.gd").new()
                    root.add_child(main)
                    while main.jukebox.chart.targets.is_empty() or main.jukebox.song_time <= main.jukebox.chart.targets[0].seconds:
                        await process_frame
                    await process_frame
                    await process_frame
                    main.jukebox.end_song()
                    main.jukebox.exit()
                    await create_timer(0.2).timeout
                    quit()
                """);
        Godot.Run run = Godot.script(
                Map.of("XDG_DATA_HOME", folder.toString()),
                "godot",
                "--xvfb",
                "--path",
                project,
                "--rendering-method",
                "gl_compatibility",
                "--resolution",
                "64x36",
                "--script",
                "watch.gd");
        assertThat(run.clean().output()).containsPattern("[1-9]\\d* hits");
    }
}
