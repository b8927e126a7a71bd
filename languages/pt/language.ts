export default { name: "Português", tag: "pt-BR" };
