package dev.cloudbaker.cli.remote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.terminal.Findings;
import dev.cloudbaker.cli.terminal.ProgressBar;
import dev.cloudbaker.cli.terminal.SafeText;
import dev.cloudbaker.contract.job.BakeExit;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.contract.wording.ReportText;
import dev.cloudbaker.contract.wording.Words;
import dev.cloudbaker.loader.service.Service;
import dev.cloudbaker.pack.api.PackInfo;
import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.api.VersionState;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Platform;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.TreeMap;

/** Follows an upload's bake on the service, and says how it ended. */
final class BakeWatch {
    private static final int FIRST_POLL_MILLIS = 40;
    private static final int SLOWEST_POLL_MILLIS = 2000;

    private final Service service;
    private final String route;
    private final PrintWriter out;
    private final PrintWriter err;

    BakeWatch(Service service, UploadReceipt upload, PrintWriter out, PrintWriter err) {
        this.service = service;
        this.out = out;
        this.err = err;
        route = "/mods/" + Service.encode(upload.id()) + "/versions/" + upload.version();
    }

    BakeExit follow() throws IOException, InterruptedException {
        VersionStatus status = awaitEnd();
        if (status.state() != VersionState.BAKED) {
            err.println("baker: " + status.state().id() + ": " + SafeText.of(String.valueOf(status.reason())));
            return status.state() == VersionState.REFUSED ? BakeExit.REFUSED : BakeExit.OUR_FAULT;
        }
        // As a tree, since a newer service may have rules and platforms that this command does not know.
        JsonNode report = service.get(route + "/report", JsonNode.class);
        new TreeMap<>(status.platforms()).forEach(this::describe);
        printFindings(report);
        report.path("notes").forEach(note -> out.println("note: " + SafeText.of(note.asText())));
        String publish = "baker publish " + SafeText.of(status.id()) + "@" + status.version();
        if (!report.at("/details/licence/forbids").isEmpty() && status.rights() == null) {
            out.println("If you have the rights to it, declare them: " + publish + " --rights");
        } else if (status.draft()) {
            out.println("It is a draft. To publish it: " + publish);
        }
        // Only what a moderator has to see, or has seen, comes with a reason.
        boolean unheld = status.platforms().values().stream().allMatch(pack -> pack.reason() == null);
        return unheld ? BakeExit.WITHIN_BUDGET : BakeExit.OVER_BUDGET;
    }

    private VersionStatus awaitEnd() throws IOException, InterruptedException {
        try (ProgressBar bar = ProgressBar.on(err)) {
            for (int millis = FIRST_POLL_MILLIS; ; millis = Math.min(millis * 11 / 10, SLOWEST_POLL_MILLIS)) {
                VersionStatus status = service.get(route, VersionStatus.class);
                if (status.state().ended()) {
                    return status;
                }
                VersionStatus.Progress progress = status.progress();
                bar.show(
                        progress == null ? status.state().id() : progress.stage(),
                        progress == null ? 0 : progress.fraction());
                Thread.sleep(millis);
            }
        }
    }

    private void printFindings(JsonNode report) {
        try {
            new ReportText(Json.MAPPER.treeToValue(report, Report.class))
                    .packs()
                    .forEach(pack -> Findings.print(pack, out));
        } catch (JsonProcessingException e) {
            out.println("The report is newer than this command. Read its figures in the service's console");
        }
    }

    private void describe(Platform platform, PackInfo pack) {
        String why = pack.reason() == null ? "" : ". " + SafeText.of(pack.reason());
        out.println(
                platform.id() + ": " + pack.outcome().id().replace('-', ' ') + ", " + Words.bytes(pack.bytes()) + why);
    }
}
