package dev.cloudbaker.server.account;

import dev.cloudbaker.server.http.Paging;
import dev.cloudbaker.server.http.Problem;
import dev.cloudbaker.server.http.UserText;
import dev.cloudbaker.server.storage.Database;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The accounts. */
@Singleton
public final class Accounts {
    private final Database database;

    public Accounts(Database database) {
        this.database = database;
    }

    /** A page of accounts, and how many there are. */
    public record AccountPage(List<Account> accounts, int page, int size, long total) {}

    public Account create(@Nullable String name, Role role) {
        Account account =
                new Account(UUID.randomUUID().toString(), UserText.required("name", name, UserText.LONGEST_NAME), role);
        database.change(handle -> handle.execute(
                "INSERT INTO accounts (id, name, role) VALUES (?, ?, ?)", account.id(), account.name(), role));
        return account;
    }

    /** The account with this id, or a 404. */
    public Account get(String id) {
        return database.query(handle -> handle.select("SELECT * FROM accounts WHERE id = ?", id)
                        .mapTo(Account.class)
                        .findOne())
                .orElseThrow(() -> Problem.notFound("There is no account " + id));
    }

    /** Oldest first. */
    public AccountPage list(Paging paging) {
        return database.query(handle -> new AccountPage(
                handle.select("SELECT * FROM accounts ORDER BY created_at, id" + paging.sql())
                        .mapTo(Account.class)
                        .list(),
                paging.page(),
                paging.size(),
                handle.select("SELECT COUNT(*) FROM accounts").mapTo(Long.class).one()));
    }

    /** The account of someone whom the OIDC provider vouches for, with the name and role that it gives now. */
    Account vouchedFor(String subject, String name, Role role) {
        String id = UUID.nameUUIDFromBytes(Secrets.hash(subject).getBytes(StandardCharsets.UTF_8))
                .toString();
        Account account = new Account(id, UserText.line(name, UserText.LONGEST_NAME), role);
        Optional<Account> known =
                database.query(handle -> handle.select("SELECT * FROM accounts WHERE oidc_subject = ?", subject)
                        .mapTo(Account.class)
                        .findOne());
        if (!known.equals(Optional.of(account))) {
            database.change(handle -> {
                handle.execute(
                        "INSERT INTO accounts (id, name, role, oidc_subject) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        id,
                        account.name(),
                        role,
                        subject);
                handle.execute("UPDATE accounts SET name = ?, role = ? WHERE id = ?", account.name(), role, id);
            });
        }
        return account;
    }
}
