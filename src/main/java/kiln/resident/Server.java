package kiln.resident;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import kiln.cli.Main;
import kiln.cli.Session;

/**
 * Runs the commands of scripts/resident.sh, one at a time. Standard input and output are named pipes that carry frames, each ended by
 * a zero byte. A request is "PID DESCRIPTOR COUNT BUILD". The reply is "refused PID"; or "started PID SERVER", any number of "1" or "2"
 * followed by text for that stream, and "exit STATUS".
 */
public final class Server {
    private static final long IDLE_SECONDS = 120;
    private static final long LIVENESS_MILLISECONDS = 50;
    /** A heap that one command has grown beyond this is given back by ending the process. */
    private static final long LARGEST_IDLE_HEAP = 512L << 20;

    private static final long MOST_GARBAGE = 48L << 20;

    private final String build;
    private final Frames replies = new Frames(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

    private Server(String build) {
        this.build = build;
    }

    /** The one argument tells this build of Kiln, with its default cache, from others. */
    public static void main(String[] arguments) {
        try {
            new Server(arguments[0]).serve();
        } catch (IOException | InterruptedException _) {
            // The client sees the pipe close, and says so.
        }
        Runtime.getRuntime().halt(0);
    }

    private void serve() throws IOException, InterruptedException {
        BlockingQueue<String> requests = new LinkedBlockingQueue<>();
        Thread.ofPlatform().daemon().start(() -> read(requests));
        while (Runtime.getRuntime().totalMemory() <= LARGEST_IDLE_HEAP) {
            String request = requests.poll(IDLE_SECONDS, TimeUnit.SECONDS);
            String[] fields = request == null ? new String[0] : request.split(" ", 4);
            // The client of another build starts its own resident once this one has gone.
            if (fields.length < 4 || !fields[3].equals(build)) return;
            Client client = new Client(Long.parseLong(fields[0]));
            if (!client.seesWhatWeSee(fields[1])) replies.send("refused " + client.pid());
            else if (!run(client, Integer.parseInt(fields[2]))) return;
            collectGarbage();
        }
    }

    /** Nothing of a command is live once it has ended, so this is cheap now. During the next it would copy that one's trees. */
    private static void collectGarbage() {
        if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > MOST_GARBAGE) System.gc();
    }

    private static void read(BlockingQueue<String> requests) {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try (InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptor.in))) {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next != 0) {
                    frame.write(next);
                    continue;
                }
                requests.add(frame.toString(StandardCharsets.UTF_8));
                frame.reset();
            }
        } catch (IOException _) {
            requests.add("");
        }
    }

    /** Returns false if the process must end: it was interrupted, or its client has gone and nothing else can stop the command. */
    private boolean run(Client client, int argumentCount) throws IOException {
        replies.send("started " + client.pid() + " " + ProcessHandle.current().pid());
        Session session = new Session(
                        client.environment(),
                        InputStream.nullInputStream(),
                        new PrintStream(replies.stream('1'), false, StandardCharsets.UTF_8),
                        new PrintStream(replies.stream('2'), false, StandardCharsets.UTF_8))
                .on(client.terminal());
        var words = client.arguments(argumentCount);
        CompletableFuture<Integer> status =
                CompletableFuture.supplyAsync(() -> Main.run(session, words), command -> new Thread(command).start());
        while (status.copy()
                        .completeOnTimeout(-1, LIVENESS_MILLISECONDS, TimeUnit.MILLISECONDS)
                        .join()
                < 0) {
            if (!client.isAlive()) return false;
        }
        replies.send("exit " + status.join());
        return !session.terminal().isInterrupted();
    }
}
