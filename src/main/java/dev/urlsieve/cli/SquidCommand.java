package dev.urlsieve.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

@Command(name = "squid-helper", description = "Answer Squid's external ACL questions: OK if a URL is present")
final class SquidCommand extends FilterCommand {
    /** Their readings stay under any limit on a batch that a service is likely to have. */
    private static final int MOST_QUESTIONS = 1000 / SquidQuestion.MOST_READINGS;

    @Override
    public Integer call() throws IOException, InterruptedException {
        OutputStream out = Terminal.data();
        LineInput.forEachBatch(System.in, false, lines -> {
            List<SquidQuestion> questions = IntStream.range(0, lines.size())
                    .mapToObj(line -> SquidQuestion.parse(lines.get(line, ISO_8859_1)))
                    .toList();
            for (List<SquidQuestion> some : Lists.partition(questions, MOST_QUESTIONS)) {
                out.write(answer(some).getBytes(US_ASCII));
                out.flush();
            }
        });
        return 0;
    }

    private String answer(List<SquidQuestion> questions) {
        StringBuilder answers = new StringBuilder();
        try {
            byte[] symbols = check(questions.stream()
                    .flatMap(question -> question.readings().stream())
                    .toList());
            int next = 0;
            for (SquidQuestion question : questions) {
                boolean matches = question.readings().isEmpty();
                for (int left = question.readings().size(); left > 0; left--) {
                    matches |= symbols[2 * next++] != '0';
                }
                answers.append(question.channel()).append(matches ? "OK\n" : "ERR\n");
            }
        } catch (Failure failure) {
            // Squid denies on BH and doesn't cache it. A helper that exits too often takes Squid down.
            Terminal.warn(String.valueOf(failure.getMessage()));
            questions.forEach(
                    question -> answers.append(question.channel()).append("BH message=\"urlsieve gave no answer\"\n"));
        }
        return answers.toString();
    }

    private byte[] check(List<String> urls) {
        return urls.isEmpty()
                ? new byte[0]
                : service()
                        .symbols(
                                request("POST", "/check"),
                                Lines.of(String.join("\n", urls).getBytes(ISO_8859_1), 1, false));
    }
}
