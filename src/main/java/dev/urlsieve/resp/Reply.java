package dev.urlsieve.resp;

/** What is sent for a command, or for a run of them, once all that it rests on is stored. */
interface Reply {
    Reply OK = out -> out.status("OK");

    void writeTo(ReplyWriter out);

    static Reply number(long value) {
        return out -> out.number(value);
    }
}
