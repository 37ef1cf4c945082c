package dev.cloudbaker.server.queue;

/** A db-scheduler table, and the task in it that carries a bake's id. Each role polls only its own. */
public enum Lane {
    BAKE("bake_tasks", "bake"),
    SIGN("service_tasks", "sign");

    private final String table;
    private final String task;

    Lane(String table, String task) {
        this.table = table;
        this.task = task;
    }

    public String table() {
        return table;
    }

    public String task() {
        return task;
    }
}
