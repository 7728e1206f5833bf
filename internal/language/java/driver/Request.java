package judge_driver;

import java.io.*;
import java.nio.charset.StandardCharsets;

/** Reads what request.go writes, without the locks of a DataInputStream. */
final class Request {
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int next, end;

    Request(InputStream in) { this.in = in; }

    private byte octet() throws IOException {
        if (next == end) {
            next = 0;
            if ((end = in.read(buffer)) < 0) throw new EOFException("the request is cut short");
        }
        return buffer[next++];
    }

    boolean flag() throws IOException { return octet() != 0; }

    int count() throws IOException {
        return octet() << 24 | (octet() & 255) << 16 | (octet() & 255) << 8 | octet() & 255;
    }

    long whole() throws IOException { return (long) count() << 32 | count() & 0xffffffffL; }

    double real() throws IOException { return Double.longBitsToDouble(whole()); }

    byte[] bytes() throws IOException {
        byte[] bytes = new byte[count()];
        for (int i = 0; i < bytes.length; i++) bytes[i] = octet();
        return bytes;
    }

    String text() throws IOException { return new String(bytes(), StandardCharsets.UTF_8); }

    String[] texts() throws IOException {
        String[] texts = new String[count()];
        for (int i = 0; i < texts.length; i++) texts[i] = text();
        return texts;
    }
}
