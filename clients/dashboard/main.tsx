import { render } from "preact";
import { restoreTheme } from "../ui/theme.ts";
import { App } from "./app.tsx";

restoreTheme();
render(<App />, document.getElementById("app")!);
