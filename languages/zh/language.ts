export default { name: "中文", tag: "zh-Hans" };
