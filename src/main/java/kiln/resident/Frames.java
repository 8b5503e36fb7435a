package kiln.resident;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Writes the frames of a reply. */
final class Frames {
    private final OutputStream pipe;

    Frames(OutputStream pipe) {
        this.pipe = pipe;
    }

    synchronized void send(String frame) throws IOException {
        pipe.write(frame.getBytes(StandardCharsets.UTF_8));
        pipe.write(0);
        pipe.flush();
    }

    /** A stream whose text the client copies to its own descriptor of that number. A shell cannot hold zero bytes, so they are left out. */
    OutputStream stream(char descriptor) {
        return new OutputStream() {
            @Override
            public void write(int single) throws IOException {
                write(new byte[] {(byte) single}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                synchronized (Frames.this) {
                    pipe.write(descriptor);
                    for (int index = offset; index < offset + length; index++) {
                        if (bytes[index] != 0) pipe.write(bytes[index]);
                    }
                    send("");
                }
            }
        };
    }
}
