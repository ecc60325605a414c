import sys

import redis

for protocol in (2, 3):
    client = redis.Redis(host="127.0.0.1", port=int(sys.argv[1]), password=sys.argv[2], protocol=protocol)
    name = f"python-{protocol}"
    client.bf().create(name, 0.001, 1000)
    added = [bool(answer) for answer in client.bf().madd(name, "a", "b", "a")]
    pipeline = client.pipeline()
    pipeline.bf().madd(name, "c").bf().exists(name, "d").bf().card(name)
    more, present, count = pipeline.execute()
    info = client.bf().info(name)
    capacity = info[b"Capacity"] if isinstance(info, dict) else info.capacity
    print(added, [[bool(answer) for answer in more], bool(present), count], capacity)
