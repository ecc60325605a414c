package dev.urlsieve.http.admin;

import dev.urlsieve.filter.Refusal;
import dev.urlsieve.http.body.Problems;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

@ControllerAdvice
class RefusalHandler {
    @ExceptionHandler
    void refuse(Refusal refusal, HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            // Jetty then drops the connection, so that the caller can't take what it got for a whole reply.
            throw refusal;
        }
        request.setAttribute(Refusal.class.getName(), refusal);
        response.sendError(Problems.status(refusal).value());
    }
}
