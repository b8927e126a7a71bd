import { render } from "preact";

render(<h1>Parlor</h1>, document.getElementById("app")!);
