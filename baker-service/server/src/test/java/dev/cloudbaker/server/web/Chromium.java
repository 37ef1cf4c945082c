package dev.cloudbaker.server.web;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import dev.cloudbaker.testing.Prerequisites;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The system's Chromium. It downloads nothing and resolves no name, and it notes whatever a page does wrong. */
final class Chromium implements AutoCloseable {
    private final Playwright playwright;
    private final Browser browser;
    private final Service service;
    private final List<String> faults = new ArrayList<>();

    Chromium(Service service) {
        Path program = Prerequisites.program("chromium");
        this.service = service;
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program)
                        .setArgs(List.of(
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")));
    }

    /** A window with no cookies. */
    Page window() {
        Page page = browser.newPage(
                new Browser.NewPageOptions().setBaseURL(service.address().toString()));
        page.setDefaultTimeout((double) Service.PATIENCE.toMillis());
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error") && !message.text().matches(".*status of (403|409|413).*")) {
                faults.add(message.text() + " at " + message.location());
            }
        });
        page.onDialog(dialog -> {
            if (!dialog.type().equals("confirm")) {
                faults.add("A script ran: " + dialog.message());
            }
            dialog.accept();
        });
        return page;
    }

    /** A window that asked for a page, was sent to sign in, and came back. */
    Page signIn(Client account, String path) {
        Page page = window();
        page.navigate(path);
        page.getByLabel("Token").fill(account.token());
        page.keyboard().press("Enter");
        page.waitForURL(url -> !url.contains("sign-in"));
        return page;
    }

    /** Closes every window, and returns the script errors, broken links and breaches of policy since the last time. */
    List<String> finish() {
        browser.contexts().forEach(context -> context.close());
        List<String> found = List.copyOf(faults);
        faults.clear();
        return found;
    }

    @Override
    public void close() {
        playwright.close();
    }
}
