package dev.cloudbaker.server.storage;

import dev.cloudbaker.server.harness.Postgres;
import dev.cloudbaker.server.harness.S3;
import org.junit.jupiter.api.AutoClose;

class PostgresAndS3StorageTest extends StorageTest {
    @AutoClose
    private S3 s3;

    @Override
    void open() throws Exception {
        s3 = new S3();
        store = s3.open();
        database = Postgres.shared().open(Postgres.shared().createDatabase());
    }
}
