package judge_driver;

import java.io.*;
import java.nio.charset.StandardCharsets;

/** Writes JSON text as it is made, so that a large result is not held twice. */
final class Reply {
    private static final int LONGEST_NUMBER = 20;

    private final OutputStream out;
    private final byte[] buffer = new byte[1 << 16], digits = new byte[LONGEST_NUMBER];
    private int used;

    Reply(OutputStream out) { this.out = out; }

    void flush() throws IOException {
        out.write(buffer, 0, used);
        used = 0;
    }

    void put(int octet) throws IOException {
        if (used == buffer.length) flush();
        buffer[used++] = (byte) octet;
    }

    Reply raw(String ascii) throws IOException {
        for (int i = 0; i < ascii.length(); i++) put(ascii.charAt(i));
        return this;
    }

    void whole(long n) throws IOException {
        if (n < 0) put('-');
        int count = 0;
        do digits[count++] = (byte) ('0' + Math.abs(n % 10));
        while ((n /= 10) != 0);
        while (count > 0) put(digits[--count]);
    }

    Reply text(String text) throws IOException {
        put('"');
        for (int i = 0; i < text.length(); i++) {
            int point = text.codePointAt(i);
            if (point == '"' || point == '\\') put('\\');
            if (point < ' ' || point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                raw("\\u").raw(Integer.toHexString(0x10000 | point).substring(1));
            } else if (point < 0x80) {
                put(point);
            } else {
                for (byte octet : Character.toString(point).getBytes(StandardCharsets.UTF_8)) put(octet);
                i += Character.charCount(point) - 1;
            }
        }
        put('"');
        return this;
    }
}
