package dev.cloudbaker.server.mod;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.server.account.Role;
import dev.cloudbaker.server.harness.Answer;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.FakeOutput;
import dev.cloudbaker.server.harness.Service;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CatalogueIT {
    private static Service service;
    private static Client creator;
    private static String song;
    private static String stage;
    private static String hidden;

    @BeforeAll
    static void publish() throws IOException {
        service = Service.shared();
        creator = service.account("Noor", Role.CREATOR);
        List<UploadReceipt> uploads = List.of(
                creator.upload("author=Zoë", Map.of("name", "Quasar 100% Étude", "type", "song")),
                creator.upload("triangles=200000", Map.of("name", "Quasar Stage")),
                creator.upload("triangles=900000", Map.of("name", "Quasar Secret")));
        uploads.forEach(creator::awaitEnd);
        song = uploads.get(0).id();
        stage = uploads.get(1).id();
        hidden = uploads.get(2).id();
    }

    @Test
    void itListsWhatIsPublishedByTypePlatformAndTextAPageAtATime() {
        assertThat(ids("q=quasar")).containsExactly(stage, song);
        assertThat(ids("q=quasar&size=1&page=2")).containsExactly(song);
        assertThat(ids("q=quasar&type=environment")).containsExactly(stage);
        assertThat(ids("q=quasar&platform=mobile")).containsExactly(song);
        assertThat(ids("q=ETUDE+zoe")).containsExactly(song);
        assertThat(ids("q=quasar+%25")).containsExactly(song);
        assertThat(ids("q=quasar+'%00")).isEmpty();
        assertThat(ids("q=quasar&format=0")).isEmpty();
        assertThat(ids("q=quasar&minFormat=2&format=2147483647")).containsExactly(stage, song);
        assertThat(ids("q=quasar&minFormat=3")).isEmpty();
        service.anyone().get("/mods?size=1000").problem(400);
    }

    @Test
    void aSongShowsItsChartsRequirementsThumbnailAndPreviewWithoutItsPack() {
        CatalogueEntry entry = service.anyone().get("/mods/" + song).as(CatalogueEntry.class);
        Answer preview = service.anyone()
                .get("/mods/" + song + "/versions/latest/preview")
                .expect(200);

        assertThat(entry.creator()).isEqualTo("Noor");
        assertThat(entry.charts().get(0).requirements()).containsExactly("Noodle Extensions");
        assertThat(preview.text()).isEqualTo("OggS preview");
        assertThat(preview.header("Content-Type")).isEqualTo("audio/ogg");
        assertThat(service.anyone()
                        .get("/mods/" + song + "/versions/1/thumbnail")
                        .bytes())
                .isEqualTo(FakeOutput.webp());
        service.anyone().get("/mods/" + stage + "/versions/1/preview").problem(404);
    }

    @Test
    void unpublishedWorkIsSeenOnlyByItsOwnerAndModerators() throws IOException {
        Client other = service.creator();
        Client moderator = service.moderator();
        for (String path : List.of(
                "",
                "/versions",
                "/versions/1",
                "/versions/1/thumbnail",
                "/versions/1/report",
                "/versions/1/packs/pc",
                "/versions/1/pictures/source-front.webp")) {
            other.get("/mods/" + hidden + path).problem(404);
            creator.get("/mods/" + hidden + path).expect(200);
            moderator.get("/mods/" + hidden + path).expect(200);
        }
        other.get("/mods/" + song + "/versions/1/report").problem(403);
        other.postFile("/mods/" + song + "/versions", "a.glb", new byte[1], Map.of())
                .problem(403);
        assertThat(creator.get("/mods?mine=true").as(CataloguePage.class).total())
                .isEqualTo(3);
    }

    @Test
    void aHeldVersionDoesNotRenameAPublishedMod() throws IOException {
        Client owner = service.creator();
        String id = owner.bake("name=Public name").id();
        owner.bakeVersion(id, "name=Unreviewed name\ntriangles=900000");

        assertThat(service.anyone().get("/mods/" + id).as(CatalogueEntry.class).name())
                .isEqualTo("Public name");
        assertThat(service.anyone().get("/mods/" + id + "/versions").json()).hasSize(1);
    }

    @Test
    void openApiDescribesTheRoutesWithTheirRealSpellings() {
        JsonNode api = service.anyone().get("/openapi?format=json").expect(200).json();

        assertThat(api.at("/paths/~1api~1v1~1mods/post/requestBody").toString())
                .contains("\"file\"", "\"fit\"", "binary");
        assertThat(api.at("/paths/~1api~1v1~1mods/post/responses/202").toString())
                .contains("UploadReceipt");
        assertThat(api.at("/components/schemas/Verdict/enum").toString()).contains("within-budget");
    }

    private static List<String> ids(String query) {
        return service.anyone().get("/mods?" + query).expect(200).as(CataloguePage.class).mods().stream()
                .map(CatalogueEntry::id)
                .toList();
    }
}
