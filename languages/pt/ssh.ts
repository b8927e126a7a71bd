export default {
  "advice.remember": "Digite remember, e sua chave SSH fará seu login daqui em diante.",
  key_remembered: "Sua chave SSH agora faz seu login. Digite forget para desfazer.",
  key_forgotten: "Sua chave SSH não faz mais seu login.",
  name_has_password:
    "{name} tem cadastro. Digite a senha, ou tecle Enter para escolher outro nome.",
  "help.remember": "Deixar sua chave SSH fazer seu login",
  "help.forget": "Impedir que sua chave SSH faça seu login",
};
