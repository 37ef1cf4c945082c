package dev.cloudbaker.server.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.PackInfo;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.account.Role;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import dev.cloudbaker.server.web.FormUser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The grounds of a licence and of a file that was taken down. */
class HoldsIT {
    private static final String FORBIDDING = "forbids=redistribution\n";

    private Service service;
    private Client owner;
    private Client moderator;

    @BeforeEach
    void signUp() throws IOException {
        service = Service.shared();
        owner = service.account("Vera", Role.CREATOR);
        moderator = service.moderator();
    }

    @Test
    void declaringTheRightsIsRecordedAndLiftsTheLicencesHoldAlone() {
        VersionStatus held = owner.bake(FORBIDDING + "triangles=200000");
        assertThat(grounds(held)).containsExactlyInAnyOrder("mobile [\"licence\",\"violation\"]", "pc [\"licence\"]");
        JsonNode seen = moderator
                .get("/reviews?platform=pc&ground=licence&q=" + held.id())
                .json()
                .at("/cases/0");

        VersionStatus declared =
                owner.post(route(held, "rights"), Map.of()).expect(200).as(VersionStatus.class);
        assertThat(declared.rights().declaredBy()).isEqualTo("Vera");
        assertThat(declared.platforms().get(Platform.MOBILE).reason()).isEqualTo("Over budget: triangles");
        assertThat(grounds(held)).containsExactly("mobile [\"violation\"]");
        moderator
                .post(
                        route(held, "reviews"),
                        new Review(
                                Platform.PC,
                                Review.Choice.REJECT,
                                "Too late",
                                null,
                                seen.get("revision").asLong()))
                .problem(409);
        assertThat(service.anyone()
                        .get("/mods/" + held.id())
                        .as(CatalogueEntry.class)
                        .licence()
                        .credit())
                .isEqualTo("© Vera");
        assertThat(service.anyone().get(route(held, "")).as(VersionStatus.class).rights())
                .isNull();
    }

    @Test
    void aFreeLicenceOrADeclarationWithTheUploadHoldsNothing() {
        assertThat(List.of(owner.bake("forbids="), owner.awaitEnd(owner.upload(FORBIDDING, Map.of("rights", "true")))))
                .flatExtracting(version -> version.platforms().values())
                .extracting(PackInfo::status)
                .containsOnly(PackStatus.PUBLISHED);
    }

    @Test
    void aPublishedVersionWhoseLicenceIsReadLaterJoinsTheQueueOnceAndGoesOnServing() throws IOException {
        VersionStatus mod = owner.bake(FORBIDDING + "act=learn-licence");
        assertThat(grounds(mod)).isEmpty();

        rebake(mod, 2);
        assertThat(grounds(mod)).containsExactlyInAnyOrder("mobile [\"licence\"]", "pc [\"licence\"]");
        service.anyone().get(route(mod, "packs/pc")).expect(200);
        assertThat(moderator
                        .post(route(mod, "reviews"), Map.of("platform", "pc", "decision", "approve"))
                        .json()
                        .get("waived")
                        .asText())
                .isEqualTo("Referred for licence");
        rebake(mod, 3);
        assertThat(grounds(mod)).containsExactly("mobile [\"licence\"]");
        owner.post(route(mod, "rights"), Map.of()).expect(200);
        assertThat(grounds(mod)).isEmpty();
    }

    @Test
    void theRightsCanBeDeclaredInTheConsoleWhenOnlyAHeldRebakeHasReadTheLicence() throws IOException {
        VersionStatus mod = owner.bake(FORBIDDING + "act=learn-licence\nlater-triangles=900000");
        String page = "/console/mods/" + mod.id() + "/versions/1";
        FormUser user = FormUser.signIn(service, owner);
        assertThat(user.get(page).text()).doesNotContain("I have the rights");

        rebake(mod, 2);
        assertThat(grounds(mod)).anyMatch(ground -> ground.contains("violation"));
        assertThat(user.get(page).text()).contains("I have the rights");
    }

    @Test
    void aFileThatWasTakenDownIsHeldWhoeverSendsItAndEvenFromAnEarlierDraft() throws IOException {
        byte[] file = ("#" + UUID.randomUUID()).getBytes(StandardCharsets.UTF_8);
        Client other = service.creator();
        VersionStatus first = send(owner, file, Map.of());
        VersionStatus draft = send(other, file, Map.of("draft", "true"));
        moderator
                .post(route(first, "reviews"), Map.of("platform", "pc", "decision", "take-down", "reason", "Stolen"))
                .expect(200);

        other.post(route(draft, "publish"), Map.of()).expect(200);
        for (VersionStatus again : List.of(draft, send(other, file, Map.of("rights", "true", "name", "Renamed")))) {
            assertThat(grounds(again)).containsExactlyInAnyOrder("mobile [\"reupload\"]", "pc [\"reupload\"]");
            service.anyone().get(route(again, "packs/mobile")).problem(404);
        }
    }

    private void rebake(VersionStatus mod, int bakes) throws IOException {
        service.admin().post("/rebakes", Map.of("mod", mod.id())).expect(202);
        await().atMost(Service.PATIENCE).until(() -> service.log().split(mod.id() + " v1 baked", -1).length > bakes);
    }

    private List<String> grounds(VersionStatus mod) {
        return moderator
                .get("/reviews?q=" + mod.id())
                .expect(200)
                .json()
                .get("cases")
                .valueStream()
                .map(each -> each.get("platform").asText() + " " + each.get("grounds"))
                .toList();
    }

    private static VersionStatus send(Client uploader, byte[] file, Map<String, String> fields) {
        return uploader.awaitEnd(
                uploader.postFile("/mods", "a.glb", file, fields).expect(202).as(UploadReceipt.class));
    }

    private static String route(VersionStatus mod, String end) {
        return "/mods/" + mod.id() + "/versions/1/" + end;
    }
}
