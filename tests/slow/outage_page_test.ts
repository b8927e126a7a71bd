import { withServers } from "../server/cluster/servers.ts";
import { testCluster } from "../server/cluster/test_cluster.ts";
import { launchBrowser } from "../support/browser.ts";

withServers.test("the dashboard names NATS when that is why no figures come", async () => {
  await using cluster = await testCluster(2);
  const lobby = await cluster.ownerOf("the lobby");
  const node = cluster.nodes.find((one) => one !== lobby)!;
  await using browser = await launchBrowser();
  const page = await browser.open(`http://127.0.0.1:${node.ports.admin}/`);
  await page.getByLabel("Admin token").fill(node.token);
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Nodes" }).waitFor();
  await cluster.nats.stop();
  await page.getByText("NATS does not answer. What you see is out of date.").waitFor();
  await cluster.nats.start();
  await page.getByText("out of date").waitFor({ state: "hidden" });
});
