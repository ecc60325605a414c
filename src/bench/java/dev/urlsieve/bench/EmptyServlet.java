package dev.urlsieve.bench;

import dev.urlsieve.testing.FreePorts;
import dev.urlsieve.testing.ServiceProcess;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** The service's Tomcat with nothing in it, as a process of its own: the most that single HTTP calls could reach. */
@SuppressWarnings("serial")
public final class EmptyServlet extends HttpServlet {
    static HttpTarget start(Path folder) throws IOException {
        int port = FreePorts.take(1);
        Process process = new ProcessBuilder(
                        ServiceProcess.JAVA,
                        "-cp",
                        System.getProperty("java.class.path"),
                        EmptyServlet.class.getName(),
                        String.valueOf(port),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        process.inputReader().readLine();
        return new HttpTarget(List.of(new HttpTarget.Node(port, process.toHandle())), HttpForm.SINGLE);
    }

    public static void main(String[] args) throws LifecycleException, IOException {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(args[1]);
        tomcat.setPort(Integer.parseInt(args[0]));
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
        Tomcat.addServlet(tomcat.addContext("", null), "empty", new EmptyServlet())
                .addMapping("/*");
        tomcat.start();
        System.out.println("ready");
        // The input ends when the benchmark does.
        System.in.readAllBytes();
        System.exit(0);
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {}
}
