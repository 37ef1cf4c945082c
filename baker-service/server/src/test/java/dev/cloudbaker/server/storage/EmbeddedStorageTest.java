package dev.cloudbaker.server.storage;

class EmbeddedStorageTest extends StorageTest {
    @Override
    void open() {
        store = new LocalBlobStore(folder.resolve("blobs"), folder);
        database = Database.embedded(folder.resolve("database"));
    }
}
