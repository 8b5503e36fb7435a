package kiln;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import kiln.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of {@code <kiln/nn.hpp>}, and what its users are told while compiling. */
class NeuralNetworkTest {
    private static final int SIDE = 28;

    private final Path directory;
    private final Workspace workspace;

    NeuralNetworkTest(@TempDir Path directory) {
        this.directory = directory;
        workspace = new Workspace(directory);
    }

    @Test
    void xorIsLearnt() {
        assertEquals("", kiln("g++", "xor.cpp").err());
        assertEquals("1 xor 0 is 1.00, and 1 xor 1 is 0.00\n", runProgram());
    }

    @Test
    void digitsAreLearntAndTheTrainingImagesStayOutOfTheProgram() {
        writeDigits("train", 400);
        writeDigits("t10k", 20);
        String err = kiln("g++", "mnist/digits.cpp").err();
        assertTrue(err.contains("trace: epoch 2 loss"), err);
        assertFalse(err.contains("note:") || err.contains("warning:"), err);
        assertEquals("20 of 20 test images are read correctly\n", runProgram());
        String symbols = workspace.run("nm", "-S", "-td", "a.out").expect(0).out();
        assertFalse(symbols.contains(Integer.toString(16 + 400 * SIDE * SIDE)), symbols);
    }

    @Test
    void theEigenvalueExamplesBuildAndRun() {
        writeDigits("train", 10);
        writeDigits("t10k", 10);
        assertTrue(kiln("g++", "mnist/eigenvalues.cpp").err().contains("trace: epoch 10 loss"));
        assertTrue(runProgram().endsWith("% of 10 test images are read correctly\n"));
        assertEquals("", kiln("g++", "mnist/rebuild.cpp").err());
        assertTrue(runProgram().startsWith("P2 672 112 255\n"));
    }

    @Test
    void mistakesAreExplainedAtTheUsersLine() {
        workspace.write("a.cpp", """
                #include <kiln/nn.hpp>
                namespace nn = kiln::nn;
                constexpr auto model = nn::sequential(nn::input<2>(), nn::dense<3>());
                auto a = nn::sequential(nn::input<4, 4>(), nn::dense<3>());
                auto b = nn::sequential(nn::input<4, 4>(), nn::conv2d<1, 5>());
                auto c = nn::sequential(nn::input<4>(), nn::max_pool2d<2>());
                auto d = nn::sequential(nn::dense<3>(), nn::relu());
                auto e = model.predict({1, 2, 3});
                auto f = model.train(nn::dataset({{1, 2}}, {1}), nn::hinge(), nn::sgd());
                constexpr auto g = nn::csv<2>("1,2\\n3,x").size();
                constexpr auto h = nn::idx("\\0\\0\\10\\1\\0\\0\\0\\7").size();
                """);
        String err = workspace.kiln("check", "-std=c++20", "a.cpp").expect(1).err();
        int line = 4;
        for (String message : List.of(
                "put nn::flatten() before it",
                "the window is larger than the image",
                "convolution and pooling need an image",
                "a model starts with the shape of its input",
                "the data's shape differs from the model's input",
                "the targets' shape differs from the model's output",
                "field 2 on line 2 of the CSV data is not a number",
                "the IDX data has 9 bytes, but its header promises 15")) {
            String place = "a.cpp:" + line++ + ":";
            assertTrue(
                    err.lines().anyMatch(text -> text.startsWith(place) && text.contains(message)),
                    message + " in " + err);
        }
    }

    private Workspace.Result kiln(String command, String example) {
        String source = Path.of("examples", example).toAbsolutePath().toString();
        return workspace
                .kiln(command, "-std=c++20", "-Wall", "--embed-dir=" + directory, source)
                .expect(0);
    }

    private String runProgram() {
        return workspace.run(directory.resolve("a.out").toString()).expect(0).out();
    }

    /** Stands in for MNIST: a digit is a bright row at that height. */
    private void writeDigits(String name, int count) {
        ByteBuffer images = ByteBuffer.allocate(16 + count * SIDE * SIDE)
                .putInt(0x803)
                .putInt(count)
                .putInt(SIDE)
                .putInt(SIDE);
        ByteBuffer labels = ByteBuffer.allocate(8 + count).putInt(0x801).putInt(count);
        for (int image = 0; image < count; image++) {
            labels.put((byte) (image % 10));
            for (int pixel = 0; pixel < SIDE * SIDE; pixel++) images.put((byte) (pixel / SIDE == image % 10 ? 255 : 0));
        }
        workspace.write(name + "-images-idx3-ubyte", images.array());
        workspace.write(name + "-labels-idx1-ubyte", labels.array());
    }
}
