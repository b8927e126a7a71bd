import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import iconv from "iconv-lite";
import type { Enrolment } from "../../../protocol/admin_accounts.ts";
import { csv } from "../../../server/admin/downloads.ts";
import { type AdminServer, adminServer } from "./console.ts";

type File = string | Uint8Array;

const sample = (name: string) => Deno.readFileSync(new URL(`rosters/${name}`, import.meta.url));
const logins = ({ items }: Enrolment) => items.map(({ name }) => name);

function post(server: AdminServer, file: File, query = ""): Promise<Response> {
  const headers = { ...server.bearer, "content-type": "text/csv" };
  const body = Buffer.from(file);
  return fetch(`${server.origin}/api/v1/accounts?${query}`, { method: "POST", headers, body });
}

async function enrol(server: AdminServer, file: File, query = ""): Promise<Enrolment> {
  const reply = await (await post(server, file, query)).json();
  if (reply.error) throw new Error(reply.error.message);
  return reply;
}

Deno.test("a roster gives the same names however a spreadsheet saved it", async () => {
  await using server = await adminServer();
  const names = async (file: File, query = "") => {
    const preview = await enrol(server, file, `preview=true&${query}`);
    assert.deepEqual(preview.problems, [], String(file));
    return logins(preview);
  };
  const files = [
    "Ana\nJoão\n李明",
    "# Exported: today\nAna\n \nJoão\n李明",
    "\uFEFFname\r\nAna\r\n\r\nJoão\r\n李明\r\n",
    "Redes, 2º ano;;\n;;\nNº;Nome;Nota\n1;Ana;9,5\n2; João ;7,0\n3;李明;8,1\n;;",
    "学号\t姓名\n1\tAna\n2\tJoão\n3\t李明",
    "姓,名\n,Ana\n,João\n李,明",
    'sep=,\n"id","Student Name"\n1,"Ana"\n2,"João"\n3,"李明"',
    "Class 2\n1,Ana,a@x.org\n2,João,j@x.org\n3,李明,l@x.org",
    "No,Name\n# 1,Ana\n# 2,João\nNo,Name\n# 3,李明\nTotal,3",
    "Points,Name,ID\n10,Points Possible,\n1,Ana,1\n2,João,2\n3,李明,3\n6,Total,6",
    "Alunos\nNome\nAna\nJoão\n李明\nTotal",
    "name,username\nAna,a1\nJoão,j1\n李明,l1",
    Buffer.from("\uFEFFname\tid\r\nAna\t1\r\nJoão\t2\r\n李明\t3\r\n", "utf16le"),
  ];
  for (const file of files) assert.deepEqual(await names(file), ["Ana", "João", "李明"], `${file}`);
  assert.deepEqual(await names("name\nSilva, Ana\nBo"), ["Ana Silva", "Bo"]);
  assert.deepEqual(await names("Nome,Sobrenome\nAna,Silva"), ["Ana Silva"]);
  assert.deepEqual(await names("A,B\nAna,Silva", "column=b&column=A"), ["Silva Ana"]);
  assert.deepEqual(await names("Ana,student\nBo,student", "column=1"), ["Ana", "Bo"]);
  assert.deepEqual(await names("name\nAna\nBo\nTotal", "skip=2&keep=4&login=3:B:o"), [
    "B:o",
    "Total",
  ]);
  assert.deepEqual(await names(iconv.encode("姓名\n李明", "gbk"), "encoding=gbk"), ["李明"]);
  assert.deepEqual(await names("Ana\nАna\nB\u043Et l"), ["Ana", "Аna-2", "B\u043Et l-2"]);
});

Deno.test("schools' exports go in untouched, and a second time change nothing", async () => {
  const plain = ["Ana Souza", "João Neto", "Ana Souza-2"];
  const samples = {
    "moodle.csv": [plain, []],
    "canvas.csv": [plain, [2, 3, 7]],
    "classroom.csv": [plain, [2, 3, 4]],
    "turma.csv": [plain, [6]],
    "turma.xlsx": [plain, [6]],
  };
  for (const [name, [expected, leftOut]] of Object.entries(samples)) {
    await using server = await adminServer();
    const made = await enrol(server, sample(name));
    assert.deepEqual([logins(made), made.leftOut], [expected, leftOut], name);
    const again = await enrol(server, sample(name));
    assert.deepEqual([again.items, again.existing], [[], expected], name);
  }
});

Deno.test("all of a roster's problems are told at once, and nothing is made", async () => {
  await using server = await adminServer();
  const faulty = "id,name\n1,Ana\n2,\n01,Bo\n2.03E+11,Cy\n5,Silva,Di\n6,Ed\n7,Flo";
  const { problems } = await enrol(server, faulty, "preview=true&login=7:Ana&login=2:ana");
  assert.deepEqual(problems!.map(({ row }) => row), [3, 4, 5, 6, 7]);
  const doubts: [File, RegExp, string?][] = [
    [
      faulty,
      /Row 3: The name is empty.*Row 4: Row 2 has the number.*Row 5.*rounded.*Row 6.*more cells/,
    ],
    ["name\nAna\n\nBo\nANA", /Row 5: Row 2 has the name/],
    [Buffer.from("name\nAna\nJoão", "latin1"), /Row 3: This is not UTF-8.*"encoding"/],
    ["Pupil,House\nAna,Red", /which column.*1: "Pupil", 2: "House"/],
    ["No,Pupil\n1,Ana", /which column/],
    ["Class 2\n\nAna\nBo", /Row 1.*may be a title/],
    ['name\n"Ana\nBo', /Row 2: A quotation mark/],
    ["name\n", /no names/],
    ["PK\x03\x04", /workbook cannot be read/],
    ["name\nAna", /no column "RA"/, "key=RA"],
    ["name\nAna", /Row 2: .*more than 24/, `login=2:${"a".repeat(25)}`],
    ["name\nAna", /Bad encoding/, "encoding=klingon"],
    ["name\nAna", /Bad locale/, "locale=pt_BR"],
  ];
  for (const [file, message, query] of doubts) {
    await assert.rejects(enrol(server, file, query), message);
  }
  assert.deepEqual((await server.get("accounts")).items, []);
});

Deno.test("namesakes keep their own accounts, with a number or without", async () => {
  await using server = await adminServer();
  const rosters = {
    "Nº;Nome\n1;Bo\n2;Bo": ["Bo", "Bo-2"],
    "RA;Nome\n;Cy\n1234;Cy": ["Cy", "Cy-2"],
    "Diana Maria de Albuquerque Reis": ["Diana Reis"],
    "Diana Reis": ["Diana Reis-2"],
  };
  for (const [roster, expected] of Object.entries(rosters)) {
    assert.deepEqual(logins(await enrol(server, roster)), expected);
    assert.deepEqual((await enrol(server, roster)).existing, expected);
  }
  for (const number of ["01234", "1234.0", "1.234"]) {
    assert.deepEqual((await enrol(server, `RA;Nome\n${number};Cy`)).existing, ["Cy-2"]);
  }
});

Deno.test("another system's export of a class makes no second accounts", async () => {
  const school = "Matrícula;Nome do Aluno;E-mail\n0020236;Davi Rocha;d@x.br";
  const others = [
    "First name,Last name,Email address\nDavi,Rocha,d@x.br",
    "First name,Last name,Email address\nDaví,ROCHA,D@X.br",
    'Student,ID,Email\n"Rocha, Davi",77,d@x.br',
  ];
  for (const rosters of others.flatMap((other) => [[school, other], [other, school]])) {
    await using server = await adminServer();
    const made = logins(await enrol(server, rosters[0]));
    for (const roster of [rosters[1], ...rosters]) {
      const { items, existing } = await enrol(server, roster);
      assert.deepEqual([items, existing], [[], made], roster);
    }
    const { number, columns } = await server.ok("POST", `accounts/${made[0]}/password`);
    assert.deepEqual([number, columns.Matrícula], ["0020236", "0020236"]);
  }
});

Deno.test("where two exports may mean one student, the teacher is asked", async () => {
  await using server = await adminServer();
  await enrol(server, "RA;Nome;E-mail\n1;Davi Rocha;d@x.br\n2;Bo Li;\n3;Roberto Sá;r@x.br");
  const other = 'Name,Email\nDavi Rocha,davi@y.br\n"Li, Bo",bo@y.br\nBeto Sá,r@x.br';
  const { problems } = await enrol(server, other, "preview=true");
  assert.deepEqual(
    problems!.map(({ message }) => /same student, give the "login" "(.*?)"/.exec(message)?.[1]),
    ["Davi Rocha", "Bo Li", "Roberto Sá"],
  );
  const answered = await enrol(server, other, "login=2:Davi R&login=3:Bo Li&login=4:Roberto Sá");
  assert.deepEqual([logins(answered), answered.existing], [["Davi R"], ["Bo Li", "Roberto Sá"]]);
  assert.deepEqual((await enrol(server, other, "skip=4")).existing, ["Davi R", "Bo Li"]);
  const sibling = await enrol(server, "RA;Nome;E-mail\n4;Eva Rocha;d@x.br");
  assert.deepEqual(logins(sibling), ["Eva Rocha"]);
  await assert.rejects(
    enrol(server, "SIS User ID,Name,Email\nu7,Eva Rocha,d@x.br"),
    /same student/,
  );
});

Deno.test("siblings, and others under a known number, are asked about", async () => {
  await using server = await adminServer();
  await enrol(server, "Matrícula,Nome,Email\n101,Ana Clara Reis,reis@x.org\n102,Tom Green,t@x.org");
  const doubtful = [
    "First name,Last name,Email address\nAna Julia,Reis,reis@x.org",
    "Matrícula,Nome\n102,Tom Baker",
    "Name,Email\nTom Henry Green,t@x.org",
  ];
  for (const roster of doubtful) {
    assert.match(
      (await enrol(server, roster, "preview=true")).problems![0].message,
      /same student/,
    );
  }
});

Deno.test("a roster with fewer columns, or without leading zeros, takes nothing away", async () => {
  await using server = await adminServer();
  await enrol(server, "Matrícula,Nome,Email,Turma\n00801,Teo Vaz,teo@x.org,A");
  await enrol(server, "Matrícula,Nome,Turma\n801,Teo Vaz,B");
  const [{ number, columns }] = await server.core.services.store.studentsLike("Teo Vaz");
  assert.equal(number, "00801");
  assert.deepEqual(columns, {
    Matrícula: "00801",
    Email: "teo@x.org",
    Turma: "B",
  });
});

Deno.test("a roster's logins can be typed, with any apostrophe", async () => {
  await using server = await adminServer();
  const roster = "Nome\nBruno D'Ávila\nAnn O’Neil\n王\u3000芳\nLima, Carla\nAl King, Jr.\n李, 明";
  const typed = ["Bruno D'Ávila", "Ann O'Neil", "王芳", "Carla Lima", "Al King Jr.", "李明"];
  const made = await enrol(server, roster);
  assert.deepEqual(logins(made), typed);
  for (const again of [roster, typed.join("\n")]) {
    assert.deepEqual((await enrol(server, again)).existing, typed);
  }
  const { password } = made.items[0];
  for (const name of ["Bruno D’Ávila", "bruno d´ávila"]) {
    assert.equal((await (await server.connect()).ok("login", { name, password })).name, typed[0]);
  }
  await server.ok("POST", "bans", { name: typed[0] });
  await (await server.connect()).refused("banned", "login", { name: "Bruno D’Ávila", password });

  const { items: [curled] } = await server.ok("POST", "accounts", { name: "Jo D’Arc" });
  await (await server.connect()).ok("login", { name: "Jo D’Arc", password: curled.password });
  assert.deepEqual((await enrol(server, "Jo D’Arc")).existing, ["Jo D’Arc"]);
});

Deno.test("a workbook's whole numbers are read as it shows them", async () => {
  await using server = await adminServer();
  const parts = unzipSync(sample("turma.xlsx"));
  const formats = {
    "0000000000": "0002031001",
    "000\\.000\\.000\\-00": "000.020.310-01",
    "00000000;\\-00000000": "02031001",
    "[$-416]00000000_ ": "02031001",
    "[Red]&quot;RA&quot;00000000": "RA02031001",
    "[&lt;=9999999]0000\\-0000;0": "0203-1001",
    "#,##0": "2031001",
    "00000": "2031001",
    "0.00000000": "2031001",
    "General": "2031001",
  };
  for (const [format, number] of Object.entries(formats)) {
    const styles = strFromU8(parts["xl/styles.xml"]).replace('"General"', `"${format}"`);
    const file = zipSync({ ...parts, "xl/styles.xml": strToU8(styles) });
    const { items: [first] } = await (await post(server, file, "preview=true")).json();
    assert.deepEqual([first.fullName, first.number], ["Ana Souza", number], format);
  }
});

Deno.test("a workbook's dates and times are read, and a number that it has rounded is refused", async () => {
  await using server = await adminServer();
  const parts = unzipSync(sample("turma.xlsx"));
  async function preview(format: string, value: string) {
    const edited = (path: string, from: string, to: string) => ({
      [path]: strToU8(strFromU8(parts[path]).replace(from, to)),
    });
    const file = zipSync({
      ...parts,
      ...edited("xl/styles.xml", '"General"', `"${format}"`),
      ...edited("xl/worksheets/sheet1.xml", ">2031001<", `>${value}<`),
    });
    return (await post(server, file, "preview=true")).json();
  }
  for (
    const [format, value, read] of [
      ["yyyymmdd", "38415", "2005-03-04"],
      ["hh:mm", "0.375", "09:00:00"],
      ["General", "110101199003074518", "110101199003074518"],
    ]
  ) assert.equal((await preview(format, value)).items[0].number, read);
  for (const value of ["1.10101199003074E+17", "110101199003074000"]) {
    assert.match((await preview("General", value)).problems[0].message, /has rounded the number/);
  }
});

Deno.test("a workbook that would fill the memory is refused", async () => {
  await using server = await adminServer();
  const parts = unzipSync(sample("turma.xlsx"));
  const path = "xl/worksheets/sheet1.xml";
  const xml = strFromU8(parts[path]);
  for (const swollen of [xml + " ".repeat(2 ** 24), xml.replace('r="B6"', 'r="XFD1048576"')]) {
    await assert.rejects(
      enrol(server, zipSync({ ...parts, [path]: strToU8(swollen) })),
      /too large/,
    );
  }
});

Deno.test("a class that comes again under other numbers is asked about", async () => {
  await using server = await adminServer();
  await enrol(server, "Nome,Matrícula\nAna Reis,1\nBo Lima,2\nCy Vaz,3");
  const again = 'Student,SIS User ID\n"Reis, Ana",81\n"Lima, Bo",82\n"Vaz, Cy",83';
  await assert.rejects(enrol(server, again), /"Ana Reis", "1", has an account/);
  const answers = "login=2:Ana Reis&login=3:Bo Lima&login=4:Cy Vaz 2";
  const { items, existing } = await enrol(server, again, answers);
  assert.deepEqual([logins({ items }), existing], [["Cy Vaz 2"], ["Ana Reis", "Bo Lima"]]);
  assert.equal((await enrol(server, again)).existing.length, 3);
  const next = "Nome,Matrícula\nAna Reis,11\nDi Sá,12\nEd Luz,13";
  assert.deepEqual(logins(await enrol(server, next)), ["Ana Reis-2", "Di Sá", "Ed Luz"]);
  await assert.rejects(enrol(server, "Nome,Matrícula\nDi Sá,0.01-2"), /"Di Sá", "12", has an/);
});

Deno.test("an account that is removed is withdrawn from its tournaments", async () => {
  await using server = await adminServer();
  const { items: students } = await enrol(server, "Ana\nBo\nCy");
  await server.ok("POST", "tournaments", { name: "lab", game: "tictactoe", format: "swiss" });
  for (const { name, password } of students) {
    const client = await server.connect();
    await client.ok("login", { name, password });
    await client.ok("enroll", { tournament: "lab" });
  }
  const listed = { name: "exam", game: "tictactoe", format: "swiss", players: ["Cy", "Di"] };
  await server.ok("POST", "tournaments", listed);
  await server.ok("POST", "tournaments", { ...listed, name: "other", players: ["Ana", "Bo"] });
  await server.ok("DELETE", "accounts/Cy");
  await server.ok("POST", "tournaments/other/start");
  await assert.rejects(server.ok("POST", "tournaments/exam/start"), /at least 2|needs 2/);
  await server.ok("POST", "tournaments/lab/start");
  assert.deepEqual(logins(await server.get("tournaments/lab/standings")), ["Ana", "Bo"]);
});

Deno.test("a student is their number, in credentials and in marks", async () => {
  await using server = await adminServer();
  const { items: [ana, joao] } = await enrol(server, sample("turma.csv"));
  assert.equal(joao.fullName, "João Conceição de Albuquerque Neto");
  assert.deepEqual(joao.columns, { Matrícula: "2031002", Curso: "Computação" });
  const client = await server.connect();
  await client.ok("login", { name: joao.name, password: joao.password });
  for (
    const search of ["accounts?search=conceicao", "accounts?search=1002", "players?search=joao"]
  ) {
    assert.deepEqual(logins(await server.get(search)), ["João Neto"]);
  }

  const other = "RA,Nome,Senha\n9,Ana Souza,hunter2\n2031001,Ana Souza Lima,hunter2";
  const sheet = await (await post(server, other, "format=csv&locale=pt-BR")).text();
  assert.match(sheet, /^name;password;Nome;RA\r\nAna Souza-3;\w{16};Ana Souza;9\r\n$/);
  await assert.rejects(enrol(server, "RA,Nome\n9,Rui"), /"9" is that of "Ana Souza"/);
  await assert.rejects(enrol(server, "Ana Souza"), /Several students/);
  assert.deepEqual((await enrol(server, "RA,Nome\n9,Rui", "login=2:Ana Souza-3")).existing, [
    "Ana Souza-3",
  ]);

  const reissued = await enrol(server, sample("turma.csv"), "reissue=true");
  assert.deepEqual(logins(reissued), ["Ana Souza", "Ana Souza-2"]);
  const late = await server.connect();
  await late.refused("bad_credentials", "login", { name: ana.name, password: ana.password });
  await late.ok("login", { name: ana.name, password: reissued.items[0].password });

  const players = [joao.name, "Stranger"];
  await server.ok("POST", "tournaments", {
    name: "lab",
    game: "tictactoe",
    format: "swiss",
    players,
  });
  const marks = await server.send("GET", "tournaments/lab/standings?format=csv&locale=pt-BR");
  const lines = (await marks.text()).split("\r\n");
  assert.match(lines[0], /^place;name;points;.*;Nome;Matrícula;Curso$/);
  assert.match(lines[1], /;João Neto;.*;João Conceição de Albuquerque Neto;2031002;Computação$/);
  assert.match(lines[2], /;Stranger;.*;;;$/);
  const seen = JSON.stringify([
    await client.ok("profile"),
    await client.ok("standings", { tournament: "lab" }),
  ]);
  assert.doesNotMatch(seen, /Albuquerque|2031002/);
});

Deno.test("marks stay with their student when a login passes to another", async () => {
  await using server = await adminServer();
  const { items: [ana] } = await enrol(server, "RA,Nome\n01,Ana\n02,Bo\n03,Cy");
  const lab = { name: "lab", game: "tictactoe", format: "round_robin" };
  await server.ok("POST", "tournaments", { ...lab, players: ["Ana", "Bo", "Cy"] });
  const client = await server.connect();
  await client.ok("login", { name: ana.name, password: ana.password });
  await client.ok("enroll", { tournament: "lab" });
  async function numbers(): Promise<string[]> {
    const sheet = await server.send("GET", "tournaments/lab/standings?format=csv");
    const rows = (await sheet.text()).trim().split("\r\n").slice(1).map((row) => row.split(","));
    return rows.map((row) => `${row[1]} ${row.at(-1)}`).sort();
  }
  assert.deepEqual(await numbers(), ["Ana 01", "Bo 02", "Cy 03"]);

  await server.ok("POST", "tournaments/lab/start");
  for (const name of ["Ana", "Bo"]) await server.ok("DELETE", `accounts/${name}`);
  await enrol(server, "RA,Nome\n08,Ana\n09,Bo");
  // The new Bo can still take the entry that nobody has enrolled in.
  assert.deepEqual(await numbers(), ["Ana ", "Bo 09", "Cy 03"]);

  for (const name of ["Ana", "Bo", "Cy"]) {
    await server.ok("DELETE", `tournaments/lab/players/${name}`);
  }
  while ((await server.ok("GET", "tournaments/lab")).status !== "over");
  assert.deepEqual(await numbers(), ["Ana ", "Bo ", "Cy 03"]);
});

Deno.test("a sheet has its locale's decimals, and no formula wherever it is split", () => {
  assert.equal(csv([[1.5, -2, "a,=b"]], "pt-BR"), "1,5;-2;a,'=b\r\n");
  assert.equal(csv([[1.5, "a;=b"]], "zh-CN"), "1.5,a;'=b\r\n");
});
