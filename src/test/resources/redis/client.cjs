const { createClient } = require("redis");

async function main(port, password) {
  const client = await createClient({ socket: { host: "127.0.0.1", port }, password }).connect();
  await client.bf.reserve("node", 0.001, 1000);
  const added = await client.bf.mAdd("node", ["a", "b", "a"]);
  const together = await client.multi().bf.add("node", "c").bf.exists("node", "d").exec();
  const info = await client.bf.info("node");
  console.log(JSON.stringify([added, together, info.Capacity]));
  await client.close();
}

main(Number(process.argv[2]), process.argv[3]);
