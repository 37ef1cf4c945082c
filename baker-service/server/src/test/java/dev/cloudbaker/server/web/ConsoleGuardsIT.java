package dev.cloudbaker.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.server.harness.Answer;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConsoleGuardsIT {
    private Service service;

    @BeforeEach
    void connect() throws IOException {
        service = Service.shared();
    }

    @Test
    void everyFormNeedsItsOwnSessionsTokenAndThisOrigin() throws IOException {
        Client owner = service.creator();
        String id = owner.bake("triangles=150000").id();
        FormUser admin = FormUser.signIn(service, service.admin());
        String others = FormUser.signIn(service, owner).csrf();
        String own = admin.csrf();

        for (String path : List.of(
                "sign-out",
                "accounts",
                "accounts/first-admin",
                "accounts/first-admin/tokens/none/revocation",
                "mods/" + id + "/withdrawal",
                "reviews/" + id + "/1/mobile")) {
            String fields = "&name=Mia&decision=approve";
            assertThat(List.of(
                            admin.post("/console/" + path, fields),
                            admin.post("/console/" + path, others + fields),
                            admin.post("/console/" + path, own + fields, "Sec-Fetch-Site", "same-site"),
                            admin.post("/console/" + path, own + fields, "Origin", "http://127.0.0.1:1")))
                    .as(path)
                    .allSatisfy(answer -> assertThat(answer.problem(403)).contains("another site"));
        }
        for (String path : List.of("/console/mods", "/console/mods/" + id + "/versions")) {
            service.anyone()
                    .postFile(path, "a.glb", new byte[1], Map.of(), "Cookie", admin.cookie())
                    .problem(403);
        }
        admin.post("/console/sign-in", "token=" + owner.token(), "Sec-Fetch-Site", "cross-site")
                .problem(403);
        service.anyone()
                .send("DELETE", "/mods/" + id, HttpRequest.BodyPublishers.noBody(), "Cookie", admin.cookie())
                .problem(401);
        assertThat(owner.status(new UploadReceipt(id, 1))
                        .platforms()
                        .get(Platform.MOBILE)
                        .status())
                .isEqualTo(PackStatus.HELD);

        admin.post("/console/sign-out", own, "Origin", service.address().toString())
                .expect(303);
        assertThat(admin.get("/console/accounts").expect(303).header("Location"))
                .isEqualTo("/console/sign-in?next=%2Fconsole%2Faccounts");
    }

    @Test
    void aPageNeedsItsRoleAndAnotherCreatorsUnpublishedWorkDoesNotExist() throws IOException {
        String id = service.creator().bake("triangles=600000").id();
        FormUser creator = FormUser.signIn(service, service.creator());
        FormUser moderator = FormUser.signIn(service, service.moderator());

        for (String page : List.of("", "/versions/1", "/versions/1/progress")) {
            assertThat(creator.get("/console/mods/" + id + page).expect(404).text())
                    .contains("<h1>Not Found")
                    .doesNotContain("600,000");
        }
        for (String page : List.of("reviews", "reviews/" + id + "/1/pc", "audit", "accounts")) {
            creator.get("/console/" + page).expect(403);
        }
        creator.post("/console/reviews/" + id + "/1/pc", creator.csrf() + "&decision=approve")
                .problem(403);
        creator.post("/console/mods/" + id + "/withdrawal", creator.csrf()).problem(404);
        moderator.post("/console/mods/" + id + "/withdrawal", moderator.csrf()).problem(403);
        moderator
                .post("/console/accounts", moderator.csrf() + "&name=Mia&role=admin")
                .problem(403);
        assertThat(moderator.get("/console/mods/" + id).expect(200).text())
                .contains("600,000")
                .doesNotContain("Withdraw");
    }

    @Test
    void signingInGivesACookieThatScriptsCannotReadAndLeadsOnlyToTheConsole() throws IOException {
        FormUser stranger = new FormUser(service, "none=");
        String token = "token=+" + service.creator().token() + "%0A&next=";

        Answer signedIn = stranger.post("/console/sign-in", token + "//127.0.0.1:1/console/")
                .expect(303);

        assertThat(signedIn.header("Location")).isEqualTo("/console");
        assertThat(signedIn.header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax");
        stranger.post("/console/sign-in", "token=" + service.device().token()).expect(403);
        assertThat(stranger.get("/console/sign-in").header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe", "http");
    }

    @Test
    void theLongestReasonFitsInTheFormInAnyScript() throws IOException {
        Client owner = service.creator();
        String id = owner.bake("triangles=600000").id();
        FormUser moderator = FormUser.signIn(service, service.moderator());

        Map.of(Platform.MOBILE, "重".repeat(1000), Platform.PC, "𠮷".repeat(1000))
                .forEach((platform, reason) -> {
                    moderator
                            .post(
                                    "/console/reviews/" + id + "/1/" + platform.id(),
                                    moderator.csrf() + "&decision=reject&reason="
                                            + URLEncoder.encode(reason, StandardCharsets.UTF_8))
                            .expect(303);
                    assertThat(owner.status(new UploadReceipt(id, 1))
                                    .platforms()
                                    .get(platform)
                                    .reason())
                            .isEqualTo(reason);
                });
    }
}
