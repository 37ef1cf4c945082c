package dev.cloudbaker.loader.monitor;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The scopes' names by index, which the log's thread may read at any time. */
final class ScopeNames {
    final List<String> all = new CopyOnWriteArrayList<>(List.of("frame", "gpu-wait"));
    int count = all.size();

    int indexOf(String name) {
        if (!all.contains(name)) {
            if (count == ScopeStack.MOST_SCOPES) {
                throw new IllegalStateException(
                        "A monitor has room for " + ScopeStack.MOST_SCOPES + " scopes, and " + name + " is one more");
            }
            all.add(name);
            count++;
        }
        return all.indexOf(name);
    }
}
