package dev.cloudbaker.server.harness;

import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** An upload that declares a length and stops after its first bytes. Closing cuts it off. */
public record StalledUpload(Socket socket) implements AutoCloseable {
    /** {@code path} is in full. */
    public static StalledUpload start(Client client, String path, long length) throws IOException {
        Socket socket = new Socket(client.address().getHost(), client.address().getPort());
        socket.setSoTimeout((int) Service.PATIENCE.toMillis());
        String head = "POST " + path + " HTTP/1.1\r\nHost: " + client.address().getAuthority()
                + (client.token() == null ? "" : "\r\nAuthorization: Bearer " + client.token())
                + "\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: " + length
                + "\r\n\r\n--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.glb\"\r\n\r\nglTF";
        socket.getOutputStream().write(head.getBytes(StandardCharsets.US_ASCII));
        return new StalledUpload(socket);
    }

    /** Waits for an answer, which comes only if the service does not wait for the body. */
    public int status() throws IOException {
        String start =
                new String(socket.getInputStream().readNBytes("HTTP/1.1 200".length()), StandardCharsets.US_ASCII);
        return Integer.parseInt(start.substring("HTTP/1.1 ".length()));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
