package dev.cloudbaker.cli.serve;

import dev.cloudbaker.pack.signature.SigningKey;
import dev.cloudbaker.pack.signature.VerifyingKey;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Makes a key for a service's key file. */
@Command(name = "keygen", description = "Print a new signing key, for a service's key file. Keep it secret.")
public final class KeygenCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        SigningKey key = SigningKey.generate();
        VerifyingKey pinned = key.verifyingKey();
        spec.commandLine()
                .getOut()
                .printf("# Key %s, which games pin as %s%n%s%n", pinned.keyId(), pinned.publicKey(), key.secret());
        return 0;
    }
}
